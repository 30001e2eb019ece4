#include "agents/dsh/tools.h"

#include <algorithm>
#include <array>

#include "agents/json_fields.h"
#include "base/text.h"

namespace wi::dsh {
namespace {

/// The most telling first.
constexpr auto kSubjectKeys = std::to_array<std::string_view>(
    {"file_path", "pattern", "path", "command", "query", "url", "description", "name", "objective"});

struct Arguments {
  std::string subject;
  std::string command;
  bool is_subject_a_path = false;
};

Arguments read_arguments(const std::string& json) {
  thread_local simdjson::dom::parser parser;
  simdjson::dom::object object;
  if (parser.parse(json).get(object) != simdjson::SUCCESS) return {};  // models do write bad JSON
  const auto text_of = [&](std::string_view key) {
    std::string_view text;
    return object[key].get(text) == simdjson::SUCCESS ? text : std::string_view();
  };

  const auto* key = std::ranges::find_if(kSubjectKeys, [&](auto each) { return !text_of(each).empty(); });
  if (key == kSubjectKeys.end()) return {};
  return {std::string(text_of(*key)), std::string(text_of("command")), key->ends_with("path")};
}

FileAccess access_of(std::string_view tool, std::string_view command) {
  if (tool == "read" || tool == "read_image") return FileAccess::Read;
  if (tool == "write" || tool == "edit") return FileAccess::Changed;
  if (tool == "str_replace_editor") return command == "view" ? FileAccess::Read : FileAccess::Changed;
  return FileAccess::None;
}

/// The shell tools end their output with this line, unless the command succeeded.
std::optional<std::int64_t> exit_code_in(std::string_view text) {
  constexpr std::string_view kMarker = "[exit code: ";
  if (!text.ends_with(']')) return std::nullopt;
  const std::string_view line = text.substr(text.rfind('\n') + 1);
  if (!line.starts_with(kMarker)) return std::nullopt;
  const std::size_t code =
      parse_count(line.substr(kMarker.size(), line.size() - kMarker.size() - 1)).value_or(0);
  return code > 0 && code <= UINT32_MAX ? std::optional(static_cast<std::int64_t>(code)) : std::nullopt;
}

}  // namespace

void interpret(event::ToolCalled& called) {
  Arguments arguments = read_arguments(called.arguments);
  if (arguments.is_subject_a_path) called.access = access_of(called.name, arguments.command);
  called.subject = std::move(arguments.subject);
}

void interpret(event::ToolReturned& returned) {
  returned.exit_code = exit_code_in(returned.text);
  returned.has_created_file = returned.text.ends_with("\nCreated file\n</content>") ||
                              returned.text.starts_with("New file created successfully");
}

}  // namespace wi::dsh
