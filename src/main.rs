fn main() -> std::process::ExitCode {
    coldfeet::internal::main()
}
