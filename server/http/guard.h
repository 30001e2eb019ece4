#pragma once

#include <string>

#include "app/service.h"
#include "http/message.h"

namespace wi {

/// Decides which requests are allowed. The checks throw `forbidden` or `unauthorized`, and docs/security.md
/// gives their reasons.
class Guard {
 public:
  explicit Guard(Service& service);

  /// Returns a token that the guard accepts. It is the saved one, unless none could be saved or only the
  /// sample is served.
  const std::string& token() const { return token_; }

  /// Checks the Host header. That is enough for the page and its scripts, which hold no data and must load in
  /// order to present a token.
  static void check_host(const Request& request);
  /// Checks the request's origin, and its user or token. Every route needs this besides `check_host`.
  void check_caller(const Request& request) const;

 private:
  bool has_valid_token(const Request& request) const;

  Service& service_;
  std::string token_;
  bool is_token_saved_;
};

}  // namespace wi
