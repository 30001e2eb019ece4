#pragma once

namespace wi::cli {

/// Runs the command line and returns the exit status: 0, 1 if the command failed, 2 for wrong usage.
int run(int argc, char** argv);

}  // namespace wi::cli
