// Runs a command with a pipe on its input, closes the pipe and waits. Under Wine the tests can get one no
// other way: Node's is a socket there, and cmd.exe's a file.
#include <cstdio>

int main(int argc, char** argv) {
  // NOLINTNEXTLINE(bugprone-command-processor): the command is the test's own
  return argc == 2 ? _pclose(_popen(argv[1], "w")) : 2;
}
