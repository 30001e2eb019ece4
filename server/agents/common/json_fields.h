#pragma once

#include <simdjson.h>

#include <cmath>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "session/tokens.h"

/// These functions read a log line's fields with simdjson's On-Demand parser. They all throw simdjson_error.
///
/// On-Demand reads in one pass: finish with a field before asking for its sibling, and read a string once.
namespace wi::fields {

using Object = simdjson::ondemand::object;
using Array = simdjson::ondemand::array;
using Value = simdjson::ondemand::value;

/// Returns nothing if the field is missing or null.
inline std::optional<Value> find(Object& object, std::string_view key) {
  Value value;
  // `object[key]` is avoided: when it wraps around, it assumes that what it has passed was well formed.
  simdjson::error_code error = object.find_field(key).get(value);
  if (error == simdjson::NO_SUCH_FIELD) {
    object.reset().value();
    error = object.find_field(key).get(value);
  }
  if (error == simdjson::NO_SUCH_FIELD) return std::nullopt;
  if (error != simdjson::SUCCESS) throw simdjson::simdjson_error(error);
  if (value.type() == simdjson::ondemand::json_type::null) return std::nullopt;
  return value;
}

inline Value field(Object& object, std::string_view key) {
  if (const std::optional<Value> value = find(object, key)) return *value;
  throw simdjson::simdjson_error(simdjson::NO_SUCH_FIELD);
}

/// Guards the string buffer of the parser that this thread is using. simdjson sizes it for reading each
/// string once and never checks it, so a long string that was read twice would overrun it.
class StringBufferGuard {
 public:
  /// The parser must have begun its document.
  explicit StringBufferGuard(const simdjson::ondemand::parser& parser)
      : outer_free_bytes_(std::exchange(free_bytes(), 5 * parser.capacity() / 3)) {}
  ~StringBufferGuard() { free_bytes() = outer_free_bytes_; }
  StringBufferGuard(const StringBufferGuard&) = delete;
  StringBufferGuard& operator=(const StringBufferGuard&) = delete;

  /// Throws unless a string of this size still fits.
  static void reserve(std::size_t bytes) {
    if (bytes > free_bytes()) throw simdjson::simdjson_error(simdjson::CAPACITY);
    free_bytes() -= bytes;
  }

 private:
  static std::size_t& free_bytes() {
    thread_local std::size_t bytes = 0;
    return bytes;
  }

  std::size_t outer_free_bytes_;
};

/// JavaScript writes an unpaired surrogate as an escape. It reads as U+FFFD, which is as long in UTF-16.
inline std::string_view text(Value value) {
  StringBufferGuard::reserve(value.raw_json_token().size());
  return value.get_string(/*allow_replacement=*/true);
}

inline std::string_view unescaped_key(simdjson::ondemand::field& field) {
  StringBufferGuard::reserve(field.escaped_key().size());
  return field.unescaped_key(/*allow_replacement=*/true);
}

inline std::int64_t count(Value value) {
  const double number = value.get_double();
  if (number < 0 || number > static_cast<double>(kMaxCount)) {
    throw simdjson::simdjson_error(simdjson::NUMBER_OUT_OF_RANGE);
  }
  return std::llround(number);
}

inline std::optional<std::string> optional_text(Object& object, std::string_view key) {
  const std::optional<Value> value = find(object, key);
  return value ? std::optional<std::string>(text(*value)) : std::nullopt;
}

inline bool is_a(simdjson::ondemand::json_type type, Value value) {
  return value.type() == type;
}

/// Returns an empty string unless the value is a string. Use it where no figure depends on the value, so that
/// an unexpected type does not lose the whole line.
inline std::string_view text_of(Value value) {
  return is_a(simdjson::ondemand::json_type::string, value) ? text(value) : "";
}

/// Returns an empty string unless the field is there and is a string.
inline std::string text_or_empty(Object& object, std::string_view key) {
  const std::optional<Value> value = find(object, key);
  return std::string(value ? text_of(*value) : "");
}

inline std::optional<std::int64_t> optional_count(Object& object, std::string_view key) {
  const std::optional<Value> value = find(object, key);
  return value ? std::optional(count(*value)) : std::nullopt;
}

/// Returns nothing unless the field is a number.
inline std::optional<double> number_if_any(Object& object, std::string_view key) {
  std::optional<Value> value = find(object, key);
  if (!value || !is_a(simdjson::ondemand::json_type::number, *value)) return std::nullopt;
  return value->get_double().value();
}

inline std::optional<Object> optional_object(Object& object, std::string_view key) {
  std::optional<Value> value = find(object, key);
  return value ? std::optional<Object>(value->get_object().value()) : std::nullopt;
}

/// Returns nothing unless the field is an object. Unlike `optional_object`, it accepts any other type.
inline std::optional<Object> object_if_any(Object& object, std::string_view key) {
  std::optional<Value> value = find(object, key);
  if (!value || value->type() != simdjson::ondemand::json_type::object) return std::nullopt;
  return value->get_object().value();
}

inline bool is_true(Value value) {
  return is_a(simdjson::ondemand::json_type::boolean, value) && value.get_bool().value();
}

inline bool is_true(Object& object, std::string_view key) {
  const std::optional<Value> value = find(object, key);
  return value && is_true(*value);
}

/// Reads in one pass an object whose fields come in any order. Keys are passed without being unescaped.
void for_each_field(Object& object, auto take) {
  for (auto each : object) take(each.escaped_key().value(), each.value().value());
}

}  // namespace wi::fields
