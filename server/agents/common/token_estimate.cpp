#include "agents/common/token_estimate.h"

#include <functional>
#include <utility>

#include "agents/common/json_fields.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi {

std::int32_t tokens_in(std::size_t utf16_units) {
  return static_cast<std::int32_t>((utf16_units + 3) / 4);
}

std::int32_t tokens_in(std::string_view text) {
  return tokens_in(utf16_length(text));
}

Digest digest_of(std::string_view text) {
  return quick_hash(text);
}

std::vector<ToolSchema> read_schemas(std::string_view json) {
  const simdjson::padded_string copy(json);
  simdjson::ondemand::parser parser;
  simdjson::ondemand::document document = parser.iterate(copy);
  const fields::StringBufferGuard guard(parser);
  std::vector<ToolSchema> schemas;
  if (document.type() != simdjson::ondemand::json_type::array) return schemas;
  for (fields::Value element : document.get_array()) {
    if (element.type() != simdjson::ondemand::json_type::object) continue;
    fields::Object tool = element.get_object();
    std::string name = excerpt(fields::text_or_empty(tool, "name"), kToolNameGraphemes);
    tool.reset().value();
    schemas.push_back({std::move(name), tokens_in(tool.raw_json())});
  }
  return schemas;
}

}  // namespace wi
