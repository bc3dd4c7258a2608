fn main() -> std::process::ExitCode {
    fbarcade::main()
}
