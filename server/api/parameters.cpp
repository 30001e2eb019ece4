#include "api/parameters.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/json.h"
#include "base/limits.h"
#include "base/text.h"

namespace wi::api {

Error bad_parameter(std::string_view name, std::string_view allowed, std::string_view given) {
  return {Fault::BadInput, "bad-parameter",
          fmt::format(R"("{}" must be {}, not "{}".)", name, allowed, excerpt(given, 40))};
}

Parameters Parameters::from_body(std::string_view body, const std::vector<std::string_view>& known) {
  const auto refusal = [&](std::string_view fault) {
    return Error(Fault::BadInput, "bad-body",
                 fmt::format("{} The body is a JSON object with any of: {}.", fault, fmt::join(known, ", ")));
  };
  const auto object = nests_deeper_than(body, 2)
                          ? nlohmann::json()
                          : nlohmann::json::parse(body, nullptr, /*allow_exceptions=*/false);
  if (!object.is_object()) throw refusal("The body cannot be read.");

  Parameters parameters;
  for (const auto& [key, given] : object.items()) {
    if (std::ranges::find(known, key) == known.end())
      throw refusal(fmt::format(R"("{}" is unknown.)", excerpt(key, 40)));
    const bool may_be_list = key == "ids" || key == "sessions";
    const bool is_blank = given.is_string() && given.get_ref<const std::string&>().empty();
    if (given.is_object() || given.is_null() || is_blank || (given.is_array() && !may_be_list))
      throw refusal(fmt::format(R"("{}" has no usable value.)", key));
    if (given.is_array() && given.empty()) parameters.values.emplace(key, "");  // which is not "all"
    for (const nlohmann::json& value : given)
      parameters.values.emplace(key, value.is_string() ? value.get<std::string>() : value.dump());
  }
  return parameters;
}

std::optional<std::string> Parameters::text(const std::string& name) const {
  std::vector<std::string> given = all(name);
  if (given.empty() || given.front().empty()) return std::nullopt;
  return std::move(given.front());
}

std::vector<std::string> Parameters::all(const std::string& name) const {
  std::vector<std::string> given;
  const auto [first, last] = values.equal_range(name);
  for (auto parameter = first; parameter != last; ++parameter) given.push_back(parameter->second);
  return given;
}

std::vector<std::string> Parameters::notes(const std::string& name) const {
  std::vector<std::string> given = all(name);
  std::erase_if(given, [](const std::string& each) { return trim(each).empty(); });
  for (const std::string& each : given) {
    if (each.size() > limits::kNoteBytes)
      throw bad_parameter(name, fmt::format("at most {} bytes long", limits::kNoteBytes), each);
    if (!is_valid_utf8(each)) throw bad_parameter(name, "in UTF-8", each);
  }
  return given;
}

std::string Parameters::note(const std::string& name) const {
  const std::vector<std::string> given = notes(name);
  return given.empty() ? "" : given.front();
}

std::string Parameters::required_note(const std::string& name) const {
  std::string each = note(name);
  if (each.empty()) throw bad_parameter(name, "some text", "");
  return each;
}

std::size_t Parameters::count(const std::string& name, std::size_t fallback) const {
  const std::optional<std::string> given = text(name);
  if (!given) return fallback;
  if (const std::optional<std::size_t> number = parse_count(*given)) return *number;
  throw bad_parameter(name, "a whole number, 0 or more", *given);
}

bool Parameters::flag(const std::string& name, bool fallback) const {
  const std::optional<std::string> given = text(name);
  if (!given) return fallback;
  const std::string word = ascii_lowercase(*given);
  if (word == "true" || word == "1") return true;
  if (word == "false" || word == "0") return false;
  throw bad_parameter(name, "true or false", *given);
}

std::optional<std::size_t> Parameters::choice(const std::string& name,
                                              const std::vector<std::string_view>& choices) const {
  const std::optional<std::string> given = text(name);
  if (!given) return std::nullopt;
  const auto chosen = std::ranges::find(choices, ascii_lowercase(trim(*given)));
  if (chosen == choices.end())
    throw bad_parameter(name, fmt::format("one of {}", fmt::join(choices, ", ")), *given);
  return static_cast<std::size_t>(chosen - choices.begin());
}

Page Parameters::page(std::size_t usual_limit) const {
  return {count("offset", 0), count("limit", usual_limit)};
}

}  // namespace wi::api
