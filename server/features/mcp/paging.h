#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "app/parameters.h"
#include "base/text/redaction.h"

namespace wi::mcp {

constexpr std::size_t kDefaultPageTokens = 3000;

/// A tool's whole answer. Every page begins with `heading`, which must be a line or two.
struct Answer {
  std::string heading;
  std::string body;
};

/// Returns the redacted page that the arguments `page` and `maxTokens` ask for. Unless it is the last, it
/// ends by saying how to get the next. Throws `bad-parameter`.
std::string page_of(const Answer& answer, const Redactor& redactor, const Parameters& arguments);

/// The index keeps only the starts of titles and errors. This drops a last word that may be the start of a
/// secret, which redaction would no longer recognise.
std::string without_cut_secret(std::string_view stored_excerpt);

}  // namespace wi::mcp
