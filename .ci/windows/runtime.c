/* What Rust's standard library expects of Microsoft's runtime, and MinGW's lacks. */

/* The compiler names this in any code that uses floats. */
int _fltused;

/* A panic's type descriptor points here. Nothing reads through the pointer. */
void *type_info_vtable[2] __asm__("\"??_7type_info@@6B@\"");

/* libgcc has the same stack probe under another name. */
__asm__(".text\n"
        ".globl __chkstk\n"
        "__chkstk: jmp ___chkstk_ms");
