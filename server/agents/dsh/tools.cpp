#include "agents/dsh/tools.h"

#include "agents/tool_arguments.h"

namespace wi::dsh {
namespace {

FileAccess access_of(std::string_view tool, std::string_view command) {
  if (tool == "read" || tool == "read_image") return FileAccess::Read;
  if (tool == "write" || tool == "edit") return FileAccess::Changed;
  if (tool == "str_replace_editor") return command == "view" ? FileAccess::Read : FileAccess::Changed;
  return FileAccess::None;
}

/// The shell tools end their output with this line, unless the command succeeded.
std::optional<std::int64_t> exit_code_in(std::string_view text) {
  if (!text.ends_with(']')) return std::nullopt;
  return exit_code_after("[exit code: ", text.substr(text.rfind('\n') + 1));
}

}  // namespace

void interpret(event::ToolCalled& called) {
  ToolArguments arguments = read_tool_arguments(called.arguments);
  if (arguments.is_subject_a_path) called.access = access_of(called.name, arguments.command);
  called.subject = std::move(arguments.subject);
}

void interpret(event::ToolReturned& returned) {
  returned.exit_code = exit_code_in(returned.text);
  returned.has_created_file = returned.text.ends_with("\nCreated file\n</content>") ||
                              returned.text.starts_with("New file created successfully");
}

}  // namespace wi::dsh
