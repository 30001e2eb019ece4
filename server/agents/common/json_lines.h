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

/// Returns whether `text` is one object, and `read` got through it.
bool read_json_text(std::string_view text, const std::function<void(fields::Object&)>& read);

/// Each object of an array, or the one object that `text` is, as compact JSON. Empty if it is neither.
std::optional<std::vector<std::string>> split_json_objects(const std::string& text);

/// For an agent's side files, whose absence or damage is no trouble of ours: `read` may be left early or
/// never be called.
void read_json_file(const Path& file, const std::function<void(fields::Object&)>& read);

}  // namespace wi
