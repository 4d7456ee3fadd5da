"""What the commands' `cli` modules share: options, printing and progress bars."""
