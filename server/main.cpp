#include "cli/cli.h"

int main(int argc, char** argv) {
  return wi::cli::run(argc, argv);
}
