// Runs a command with a pipe on its stdin, closes the pipe and waits. Under Wine the tests have no other way
// to get a real pipe: Node's is a socket there, and cmd.exe's is a file.
#include <cstdio>

int main(int argc, char** argv) {
  // NOLINTNEXTLINE(bugprone-command-processor): the command is the test's own
  return argc == 2 ? _pclose(_popen(argv[1], "w")) : 2;
}
