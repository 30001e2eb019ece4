#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <thread>

#include "base/os.h"

namespace wi::os {

bool kill_child(int process) {
  return ::kill(-process, SIGKILL) == 0;
}

/// A server would otherwise gather zombies.
void forget_child(int process) {
  std::thread([process] { ::waitpid(process, nullptr, 0); }).detach();
}

/// A shell in between can outlive the caller, but the pipe cannot.
bool has_caller_left(std::int64_t parent) {
  pollfd output{.fd = STDOUT_FILENO};
  return ::getppid() != parent || (::poll(&output, 1, 0) > 0 && (output.revents & (POLLERR | POLLHUP)) != 0);
}

}  // namespace wi::os
