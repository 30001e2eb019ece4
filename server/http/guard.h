#pragma once

#include <string>

#include "api/service.h"
#include "http/exchange.h"

namespace wi::http {

/// Decides who gets in. The checks throw `forbidden` or `unauthorized`. docs/security.md gives the reasons.
class Guard {
 public:
  explicit Guard(api::Service& service);

  /// Lets its bearer in. It is the saved one, unless none could be saved or only the sample is served.
  const std::string& token() const { return token_; }

  /// Enough for the page and its scripts, which hold no data and must load in order to present a token.
  static void check_host(const Request& request);
  /// For everything else.
  void check_caller(const Request& request) const;

 private:
  bool bears_token(const Request& request) const;

  api::Service& service_;
  std::string token_;
  bool is_token_saved_;
};

}  // namespace wi::http
