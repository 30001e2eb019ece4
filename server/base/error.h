#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

/// base/ holds plumbing that knows nothing of agents or sessions. Errors, limits, JSON output, dates, hashes
/// and SQLite are at its top. text/ works on UTF-8, fs/ on files, and process/ on threads and other programs.
/// posix/ and windows/ each implement os.h. Start with `Error`, which every layer throws.
namespace wi {

/// Says why an operation failed, just precisely enough to choose an HTTP status or an exit code.
enum class ErrorKind : std::uint8_t {
  BadInput,
  Unauthorized,
  Forbidden,
  NotFound,
  WrongMethod,
  Conflict,
  TooLarge,
  WrongMediaType,
  Unsupported,
  Busy,
  Failed,
};

/// A failure that a user will read. `code` is part of the public interface; the message gives the reason,
/// the place and the remedy.
class Error : public std::runtime_error {
 public:
  Error(ErrorKind kind, std::string code, const std::string& message)
      : std::runtime_error(message), kind_(kind), code_(std::move(code)) {}

  ErrorKind kind() const { return kind_; }
  const std::string& code() const { return code_; }

 private:
  ErrorKind kind_;
  std::string code_;
};

/// A problem that did not stop the operation.
struct Warning {
  std::string code;
  std::string message;

  bool operator==(const Warning&) const = default;
};

}  // namespace wi
