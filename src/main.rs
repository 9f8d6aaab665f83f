fn main() -> std::process::ExitCode {
    mcproof::cli::main()
}
