#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/common/json_fields.h"
#include "base/error.h"
#include "base/fs/file.h"

/// agents/common/ holds what the agents' decoders share. A decoder parses a line with `JsonLineReader` below
/// and json_fields.h, emits its events with event_writer.h, and saves its state with saved_fields.h.
namespace wi {

bool is_blank(std::string_view line);

/// Parses lines that each hold one JSON object.
class JsonLineReader {
 public:
  /// Hands the line's object to `read`. Returns the warning to give if the line is not one object or `read`
  /// throws simdjson_error. `line` must be followed by `kLinePadding` readable bytes.
  std::optional<Warning> read(std::string_view line, std::uint64_t offset,
                              const std::function<void(fields::Object&)>& read);

 private:
  simdjson::ondemand::parser parser_;
};

/// True if `text` is one JSON object and `read` did not throw simdjson_error.
bool read_json_text(std::string_view text, const std::function<void(fields::Object&)>& read);

/// Returns each element of an array, or the one object that `text` is, as compact JSON. Returns nothing if
/// `text` is neither.
std::optional<std::vector<std::string>> split_json_objects(const std::string& text);

/// Reads one of an agent's JSON files other than a log. A missing or damaged file is not an error: `read`
/// then ends early or is never called.
void read_json_file(const Path& file, const std::function<void(fields::Object&)>& read);

}  // namespace wi
