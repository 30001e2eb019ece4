#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/error.h"
#include "history/wanted.h"

namespace wi::api {

Error bad_parameter(std::string_view name, std::string_view allowed, std::string_view given);

/// A route's query or a command's options, so that both are read by the same code. All that reads a value
/// throws `bad-parameter`.
struct Parameters {
  std::multimap<std::string, std::string> values;

  /// A request's body: a JSON object of texts, numbers, flags and lists of those. Throws `bad-body`, also for
  /// a key that is not `known`: a misspelt option must not widen what is deleted.
  static Parameters from_body(std::string_view body, const std::vector<std::string_view>& known);

  /// Empty when it is missing or blank.
  std::optional<std::string> text(const std::string& name) const;
  std::vector<std::string> all(const std::string& name) const;
  /// For what people write, and is kept: those that are not blank, each in UTF-8 and within the limit.
  std::vector<std::string> notes(const std::string& name) const;
  /// The first of those, or an empty text.
  std::string note(const std::string& name) const;
  std::string required_note(const std::string& name) const;
  std::size_t count(const std::string& name, std::size_t fallback) const;
  bool flag(const std::string& name, bool fallback) const;
  /// The index of the choice that was given, in any letter case.
  std::optional<std::size_t> choice(const std::string& name,
                                    const std::vector<std::string_view>& choices) const;
  /// From `offset` and `limit`.
  Page page(std::size_t usual_limit = Page::everything().limit) const;
};

}  // namespace wi::api
