#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace wi {

/// A JSON value for output, held as its text. No tree is built, so a page of a hundred outline entries
/// costs only a few times what an empty response does. The text is always valid UTF-8.
///
/// The constructors are implicit so that a body reads like the JSON it makes:
///     Json::object({{"name", name}, {"sizes", Json::array(sizes)}})
class Json {
 public:
  struct Member;

  Json(std::nullptr_t) : text_("null") {}
  template <std::same_as<bool> Bool>
  Json(Bool value) : text_(value ? "true" : "false") {}
  template <std::integral Integer>
    requires(!std::same_as<Integer, bool>)
  Json(Integer value) : text_(std::to_string(value)) {}
  Json(double value);
  Json(std::string_view value);
  Json(const char* value) : Json(std::string_view(value)) {}
  Json(const std::string& value) : Json(std::string_view(value)) {}
  template <typename T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json(nullptr)) {}

  static Json object(std::initializer_list<Member> members);

  /// `text` must be what `text()` once gave.
  static Json from_text(std::string text) {
    Json json;
    json.text_ = std::move(text);
    return json;
  }

  /// Makes an object of the pairs in `map`, passing each value through `to_json`.
  template <typename Map, typename ToJson>
  static Json object(const Map& map, ToJson to_json) {
    Json json = starting_with('{');
    for (const auto& [key, value] : map)
      json.append_element(Json(key).text_ + ':' + Json(to_json(value)).text_);
    json.text_ += '}';
    return json;
  }

  template <typename Range, typename ToJson = std::identity>
  static Json array(const Range& items, ToJson to_json = {}) {
    Json json = starting_with('[');
    for (const auto& item : items) json.append_element(Json(std::invoke(to_json, item)).text_);
    json.text_ += ']';
    return json;
  }

  /// These two return this object with more members after its own. Neither object may be empty.
  Json with_all_of(const Json& more) &&;
  Json with(std::initializer_list<Member> members) &&;

  const std::string& text() const& { return text_; }
  std::string text() && { return std::move(text_); }

 private:
  Json() = default;
  static Json starting_with(char bracket);
  void append_element(std::string_view element);

  std::string text_;
};

/// `key` is written without escaping, so it must be a plain literal.
struct Json::Member {
  std::string_view key;
  Json value;
};

/// True if arrays and objects in this JSON text nest deeper than `limit`. The text may be malformed.
bool nests_deeper_than(std::string_view json, std::size_t limit);

/// Returns JSON null for an empty text.
Json text_or_null(std::string_view text);

}  // namespace wi
