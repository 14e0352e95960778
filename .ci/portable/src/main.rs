//! Prints the native checksums.

fn main() {
    (0..40).for_each(|number| println!("{}", portable::checksum(number)));
}
