#pragma once

#include <string>

#include "app/service.h"
#include "http/message.h"

namespace wi {

/// Decides who gets in. The checks throw `forbidden` or `unauthorized`. docs/security.md gives the reasons.
class Guard {
 public:
  explicit Guard(Service& service);

  /// Lets its bearer in. It is the saved one, unless none could be saved or only the sample is served.
  const std::string& token() const { return token_; }

  /// Enough for the page and its scripts, which hold no data and must load in order to present a token.
  static void check_host(const Request& request);
  /// For everything else.
  void check_caller(const Request& request) const;

 private:
  bool bears_token(const Request& request) const;

  Service& service_;
  std::string token_;
  bool is_token_saved_;
};

}  // namespace wi
