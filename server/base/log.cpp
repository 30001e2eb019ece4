#include "base/log.h"

#include <fmt/format.h>

#include <cstdio>

#include "base/text/text.h"

namespace wi::log {
namespace {

void write(std::string_view level, std::string_view message) {
  // This uses fputs because fmt::print throws if the parent process has closed the pipe.
  std::fputs(fmt::format("{}{}\n", level, printable(message)).c_str(), stderr);
}

}  // namespace

void info(std::string_view message) {
  write("", message);
}

void warning(std::string_view message) {
  write("warning: ", message);
}

void error(std::string_view message) {
  write("error: ", message);
}

}  // namespace wi::log
