#include "agents/common/json_lines.h"

#include <fmt/format.h>

#include <system_error>

#include "base/fs/lines.h"
#include "base/json.h"
#include "base/limits.h"

namespace wi {
namespace {

static_assert(kLinePadding >= simdjson::SIMDJSON_PADDING);

constexpr std::size_t kJsonFileBytes = 64 * limits::kMiB;

std::string_view reason_for(simdjson::error_code error) {
  switch (error) {
    case simdjson::NO_SUCH_FIELD: return "a field is missing";
    case simdjson::NUMBER_OUT_OF_RANGE: return "a number is out of range";
    case simdjson::UTF8_ERROR: return "it is not UTF-8";
    case simdjson::MEMALLOC: return "there is not enough memory to parse it";
    default: return "it is not an event in JSON";
  }
}

Warning skipped(const char* code, std::uint64_t offset, std::string_view reason) {
  return {code, fmt::format("Skipped a line at byte {}: {}.", offset, reason)};
}

}  // namespace

bool is_blank(std::string_view line) {
  return line.find_first_not_of(" \t\r") == std::string_view::npos;
}

std::optional<Warning> JsonLineReader::read(std::string_view line, std::uint64_t offset,
                                            const std::function<void(fields::Object&)>& read) {
  if (nests_deeper_than(line, limits::kJsonDepth)) {
    return skipped("nested-too-deeply", offset, fmt::format("it nests deeper than {}", limits::kJsonDepth));
  }
  // The parser's buffers are several times the size of its longest line, so they are freed after a long one.
  if (parser_.capacity() > limits::kLongLineBytes && line.size() <= limits::kLongLineBytes)
    parser_ = simdjson::ondemand::parser();
  try {
    simdjson::ondemand::document document =
        parser_.iterate(line.data(), line.size(), line.size() + kLinePadding);
    const fields::StringBufferGuard guard(parser_);
    fields::Object row = document.get_object();
    read(row);
    // On-Demand reads no further than it is asked to, and two lines may have run together.
    row.reset().value();
    row.raw_json().value();
    if (!document.at_end()) throw simdjson::simdjson_error(simdjson::TRAILING_CONTENT);
    return std::nullopt;
  } catch (const simdjson::simdjson_error& error) {
    return skipped("bad-line", offset, reason_for(error.error()));
  }
}

bool read_json_text(std::string_view text, const std::function<void(fields::Object&)>& read) {
  return !JsonLineReader().read(simdjson::padded_string(text), 0, read);
}

std::optional<std::vector<std::string>> split_json_objects(const std::string& text) {
  simdjson::dom::parser parser;
  simdjson::dom::element whole;
  if (parser.parse(text).get(whole) != simdjson::SUCCESS) return std::nullopt;
  if (whole.is_object()) return std::vector{simdjson::minify(whole)};
  if (!whole.is_array()) return std::nullopt;

  std::vector<std::string> objects;
  for (const simdjson::dom::element each : whole) objects.push_back(simdjson::minify(each));
  return objects;
}

void read_json_file(const Path& file, const std::function<void(fields::Object&)>& read) {
  try {
    read_json_text(InputFile(file).read_at(0, kJsonFileBytes), read);
  } catch (const std::system_error&) {
    return;
  }
}

}  // namespace wi
