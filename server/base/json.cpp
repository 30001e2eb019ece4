#include "base/json.h"

#include <fmt/format.h>
#include <simdjson.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numeric>
#include <utility>

#include "base/process/threads.h"
#include "base/text/text.h"

namespace wi {

Json::Json(double value) : text_(std::isfinite(value) ? fmt::to_string(value) : "null") {}

Json::Json(std::string_view value) {
  auto& quoted = per_thread<simdjson::builder::string_builder>();
  quoted.clear();
  // An empty view may have no address, which simdjson would pass to memcpy.
  if (value.empty()) value = "";
  if (is_valid_utf8(value)) {
    quoted.escape_and_append_with_quotes(value);
  } else {
    quoted.escape_and_append_with_quotes(to_valid_utf8(value));
  }
  text_ = quoted.view().value();
}

Json Json::object(std::initializer_list<Member> members) {
  constexpr std::size_t kPunctuation = std::string_view(R"("":,)").size();
  std::size_t size = 2;
  for (const auto& [key, value] : members) size += key.size() + value.text_.size() + kPunctuation;

  Json json = starting_with('{');
  json.text_.reserve(size);
  for (const auto& [key, value] : members) {
    json.append_element("\"");
    json.text_.append(key).append("\":").append(value.text_);
  }
  json.text_ += '}';
  return json;
}

Json Json::with_all_of(const Json& more) && {
  text_.back() = ',';
  text_.append(more.text_, 1);
  return std::move(*this);
}

Json Json::with(std::initializer_list<Member> members) && {
  return std::move(*this).with_all_of(object(members));
}

Json Json::starting_with(char bracket) {
  Json json;
  json.text_ += bracket;
  return json;
}

void Json::append_element(std::string_view element) {
  if (text_.size() > 1) text_ += ',';
  text_ += element;
}

bool nests_deeper_than(std::string_view json, std::size_t limit) {
  const auto opens = [](char c) { return c == '[' || c == '{'; };
  // Counting the opening brackets decides nearly every log line without the byte-by-byte scan below. A 32-bit
  // sum vectorises better than `count_if` does.
  const auto add_opener = [&](std::uint32_t sum, char c) { return sum + (opens(c) ? 1U : 0U); };
  if (json.size() <= limit || std::accumulate(json.begin(), json.end(), 0U, add_opener) <= limit)
    return false;

  std::size_t depth = 0;
  bool in_string = false;
  for (std::size_t i = 0; i < json.size() && depth <= limit; ++i) {
    const char c = json[i];
    if (c == '"') {
      in_string = !in_string;
    } else if (in_string) {
      if (c == '\\') ++i;
    } else if (opens(c)) {
      ++depth;
    } else if ((c == ']' || c == '}') && depth > 0) {
      --depth;
    }
  }
  return depth > limit;
}

Json text_or_null(std::string_view text) {
  return text.empty() ? Json(nullptr) : Json(text);
}

}  // namespace wi
