# shellcheck shell=bash
# Sourced by .ci/check-windows, after .ci/toolchains.sh.

# Usage: build_for_windows FOLDER. Leaves tetris-cli.exe there. Microsoft's linker and libraries are
# not to be had on Linux, so it is linked by LLD against MinGW's.
# shellcheck disable=SC2154 # use_cross_rust sets $rust and $builds.
build_for_windows() {
    local mingw=x86_64-w64-mingw32 target=x86_64-pc-windows-msvc libraries name argument flags
    have $mingw-gcc || install_package MinGW gcc-mingw-w64-x86-64-win32 mingw-w64
    use_cross_rust

    libraries=$PWD/$builds/mingw
    mkdir -p "$libraries"
    for name in advapi32 cfgmgr32 dbghelp gdi32 kernel32 msimg32 ntdll opengl32 synchronization user32 \
        userenv winspool ws2_32 gcc mingw32 mingwex msvcrt; do
        ln -sf "$($mingw-gcc -print-file-name="lib$name.a")" "$libraries/$name.lib"
    done
    $mingw-gcc -c .ci/windows/runtime.c -o "$libraries/runtime.o"
    $mingw-dlltool -D vcruntime140.dll -d .ci/windows/vcruntime140.def -l "$libraries/vcruntime140.lib"

    flags='"-Clinker=rust-lld"'
    # The stack has the size that Microsoft's linker would give it.
    for argument in -lldmingw /nodefaultlib /debug:none /stack:1048576 "/libpath:$libraries" \
        /alternatename:__image_base__=__ImageBase "$($mingw-gcc -print-file-name=crt2.o)" runtime.o \
        {vcruntime140,mingw32,mingwex,msvcrt,kernel32,gcc}.lib; do
        flags+=", '-Clink-arg=$argument'"
    done
    run_cargo build --locked --quiet -p tetris-cli --target $target \
        --config "target.$target.rustflags=[$flags]" \
        --config profile.dev.package.tetris-core.opt-level=0 \
        --config profile.dev.package.tetris-search.opt-level=0

    cp "$builds/$target/debug/tetris-cli.exe" "$1"
    $mingw-gcc -shared .ci/windows/bcryptprimitives.c -ladvapi32 -o "$1/bcryptprimitives.dll"
}
