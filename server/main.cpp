#include "base/address_space.h"
#include "cli/cli.h"

int main(int argc, char** argv) {
  wi::address_space::economise();
  return wi::cli::run(argc, argv);
}
