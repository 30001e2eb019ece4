#include "agents/common/tool_arguments.h"

#include <simdjson.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <nlohmann/json.hpp>

#include "agents/common/json_lines.h"
#include "base/limits.h"
#include "base/process/threads.h"
#include "base/text/shell_words.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr auto kSubjectKeys = std::to_array<std::string_view>(
    {"file_path", "notebook_path", "pattern", "path", "command", "cmd", "query", "url", "description", "name",
     "task_name", "skill", "objective", "plan"});

constexpr std::size_t kEscapeBytes = 6;

/// True if `text` starts with the escape of a surrogate whose second digit is among `digits`.
bool starts_with_surrogate(std::string_view text, std::string_view digits) {
  return text.size() >= kEscapeBytes && (text.starts_with("\\ud") || text.starts_with("\\uD")) &&
         digits.find(text[3]) != std::string_view::npos;
}

/// JavaScript writes a lone surrogate when it cuts a character in half, and simdjson's DOM parser has no
/// option to replace one.
std::string without_lone_surrogates(std::string json) {
  for (std::size_t at = json.find('\\'); at != std::string::npos; at = json.find('\\', at + 2)) {
    const std::string_view rest = std::string_view(json).substr(at);
    const bool is_high = starts_with_surrogate(rest, "89abAB");
    if (is_high && starts_with_surrogate(rest.substr(kEscapeBytes), "cdefCDEF")) {
      at += kEscapeBytes;
    } else if (is_high || starts_with_surrogate(rest, "cdefCDEF")) {
      json.replace(at, kEscapeBytes, "\\ufffd");
    }
  }
  return json;
}

/// The result is valid until this thread's next call.
simdjson::simdjson_result<simdjson::dom::element> parse_arguments(const std::string& json) {
  auto& parser = per_thread<simdjson::dom::parser>();
  const auto parsed = parser.parse(json);
  if (parsed.error() != simdjson::STRING_ERROR) return parsed;
  const std::string repaired = without_lone_surrogates(json);
  return parser.parse(repaired);
}

void add_texts(simdjson::dom::element value, std::string& texts) {
  if (value.is_object()) {
    for (const auto member : simdjson::dom::object(value)) add_texts(member.value, texts);
  } else if (value.is_array()) {
    for (const auto item : simdjson::dom::array(value)) add_texts(item, texts);
  } else {
    texts.append(value.is_string() ? std::string(std::string_view(value)) : simdjson::minify(value))
        .push_back('\n');
  }
}

/// Returns "make test" for the command `["bash", "-lc", "make test"]` or `["make", "test"]`.
std::string command_in_list(simdjson::dom::object arguments) {
  simdjson::dom::array words;
  if (arguments["command"].get(words) != simdjson::SUCCESS) return "";
  std::string command;
  for (const simdjson::dom::element each : words) {
    const std::string_view word = each.is_string() ? std::string_view(each) : "";
    command.append(command.empty() ? "" : " ").append(word);
    if (command.ends_with("sh -lc") || command.ends_with("sh -c")) command.clear();
  }
  return command;
}

bool is_patch(std::string_view text) {
  return text.starts_with("*** Begin Patch");
}

/// A list of words becomes the script that runs them.
std::string script_in(simdjson::dom::element value) {
  if (value.is_string()) return std::string(std::string_view(value));
  std::string script;
  if (!value.is_array()) return script;
  for (const auto word : simdjson::dom::array(value)) {
    if (word.is_string()) script += shell_quote(std::string(std::string_view(word))) + ' ';
  }
  return script;
}

void add_targets(simdjson::dom::element value, std::string_view key, NamedTargets& targets) {
  const std::string name = ascii_lowercase(key);
  const std::string_view text = value.is_string() ? std::string_view(value) : "";
  if (is_patch(text)) {
    for (const std::string_view line : lines_of(text)) {
      const std::size_t colon = line.find(": ");
      if (line.starts_with("*** ") && colon != std::string_view::npos)
        targets.written_files.emplace_back(trim(line.substr(colon + 2)));
    }
  } else if (value.is_object()) {
    for (const auto member : simdjson::dom::object(value)) add_targets(member.value, member.key, targets);
  } else if (name == "command" || name == "cmd" || name == "chars") {
    targets.script += script_in(value) + '\n';
    if (!value.is_array()) return;
    for (const auto item : simdjson::dom::array(value)) add_targets(item, "", targets);
  } else if (value.is_array()) {
    for (const auto item : simdjson::dom::array(value)) add_targets(item, key, targets);
  } else if (name == "workdir" || name == "cwd") {
    targets.folder = text;
  } else if (!text.empty() && (name.ends_with("path") || name.ends_with("paths") || name.ends_with("file") ||
                               name.ends_with("files"))) {
    targets.paths.emplace_back(text);
  }
}

FileAccess access_of(std::string_view tool) {
  if (tool == "Read") return FileAccess::Read;
  const bool writes = tool == "Write" || tool == "Edit" || tool == "MultiEdit" || tool == "NotebookEdit";
  return writes ? FileAccess::Changed : FileAccess::None;
}

Todo read_todo(fields::Object object) {
  Todo todo;
  fields::for_each_field(object, [&](std::string_view key, fields::Value value) {
    if (key == "content" || key == "step" || key == "subject") todo.text = fields::text_of(value);
    if (key == "status") todo.status = todo_status_named(fields::text_of(value));
    if (key != "taskId") return;
    const bool is_number = fields::is_a(simdjson::ondemand::json_type::number, value);
    todo.id = is_number ? std::to_string(fields::count(value)) : std::string(fields::text_of(value));
  });
  return todo;
}

}  // namespace

std::string texts_in_arguments(const std::string& json) {
  simdjson::dom::element arguments;
  if (parse_arguments(json).get(arguments) != simdjson::SUCCESS) return json;
  std::string texts;
  add_texts(arguments, texts);
  return texts;
}

ToolArguments read_tool_arguments(const std::string& json) {
  simdjson::dom::object object;
  if (parse_arguments(json).get(object) != simdjson::SUCCESS) return {};
  const auto text_of = [&](std::string_view key) {
    std::string_view text;
    return object[key].get(text) == simdjson::SUCCESS ? text : std::string_view();
  };

  const auto* key = std::ranges::find_if(kSubjectKeys, [&](auto each) { return !text_of(each).empty(); });
  if (key == kSubjectKeys.end()) {
    std::string_view question;
    const bool asks = object.at_pointer("/questions/0/question").get(question) == simdjson::SUCCESS;
    return {asks ? std::string(question) : command_in_list(object)};
  }
  return {std::string(text_of(*key)), std::string(text_of("command")), key->ends_with("path")};
}

std::int64_t timeout_in_arguments(const std::string& json) {
  simdjson::dom::object object;
  if (json.find("\"timeout") == std::string::npos || parse_arguments(json).get(object) != simdjson::SUCCESS)
    return 0;
  for (const char* key : {"timeout", "timeout_ms"}) {
    std::int64_t milliseconds = 0;
    if (object[key].get(milliseconds) == simdjson::SUCCESS)
      return std::clamp<std::int64_t>(milliseconds, 0, kMaxCount);
  }
  return 0;
}

ToolRole role_of_tool(std::string_view name) {
  const auto is_any_of = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
  };
  if (is_any_of(
          {"Bash", "bash", "PowerShell", "pwsh", "shell", "shell_command", "exec_command", "local_shell"}))
    return ToolRole::Command;
  if (is_any_of({"AskUserQuestion", "ask_user_question", "request_user_input"})) return ToolRole::Question;
  if (is_any_of({"ExitPlanMode", "exit_plan_mode"})) return ToolRole::PlanReview;
  if (is_any_of({"Task", "Agent", "subagent", "subagent_fork", "spawn_agent"})) return ToolRole::Subagent;
  const bool is_poll =
      is_any_of({"BashOutput", "TaskOutput", "AgentOutputTool", "TaskList", "TaskGet", "Monitor", "Sleep",
                 "job_output", "job_list", "list_agents", "write_stdin", "wait", "wait_agent", "sleep"});
  return is_poll ? ToolRole::Poll : ToolRole::Other;
}

event::ToolCalled with_subject(event::ToolCalled called) {
  called.role = role_of_tool(called.name);
  if (called.role == ToolRole::Command) called.timeout_milliseconds = timeout_in_arguments(called.arguments);
  ToolArguments arguments = read_tool_arguments(called.arguments);
  if (arguments.is_subject_a_path) called.access = access_of(called.name);
  called.subject = std::move(arguments.subject);
  return called;
}

std::string written_texts_in_arguments(const std::string& json) {
  std::string texts;
  if (const std::string all = texts_in_arguments(json); all.find("*** Begin Patch") != std::string::npos) {
    for (const std::string_view line : lines_of(all)) {
      if (line.starts_with('+')) texts.append(line.substr(1)) += '\n';
    }
    return texts;
  }
  if (nests_deeper_than(json, limits::kJsonDepth)) return texts;
  const auto drop_places = [](int /*depth*/, nlohmann::json::parse_event_t event,
                              const nlohmann::json& parsed) {
    if (event != nlohmann::json::parse_event_t::key) return true;
    const auto& key = parsed.get_ref<const std::string&>();
    return !key.starts_with("old") && !key.ends_with("path");
  };
  const auto kept = nlohmann::json::parse(json, drop_places, /*allow_exceptions=*/false);
  return kept.is_discarded() ? texts : texts_in_arguments(kept.dump());
}

std::optional<NamedTargets> targets_in_arguments(std::string_view tool, const std::string& json) {
  NamedTargets targets;
  if (json.empty()) return targets;
  simdjson::dom::element arguments;
  if (parse_arguments(json).get(arguments) != simdjson::SUCCESS) return std::nullopt;
  add_targets(arguments, "command", targets);
  // The `command` of this editor says what to do with its file.
  const bool is_editor = tool == "str_replace_editor";
  const bool writes = is_editor ? targets.script != "view\n"
                                : tool == "write" || tool == "edit" || access_of(tool) == FileAccess::Changed;
  if (is_editor) targets.script.clear();
  const std::vector<std::string> patched = targets.written_files;
  if (writes) std::ranges::copy(targets.paths, std::back_inserter(targets.written_files));
  std::ranges::copy(patched, std::back_inserter(targets.paths));
  return targets;
}

std::optional<std::int64_t> exit_code_after(std::string_view marker, std::string_view line) {
  if (!line.starts_with(marker)) return std::nullopt;
  std::int32_t code = 0;
  std::from_chars(line.data() + marker.size(), line.data() + line.size(), code);
  return code != 0 ? std::optional<std::int64_t>(code) : std::nullopt;
}

TodoStatus todo_status_named(std::string_view name) {
  if (name == "pending") return TodoStatus::Pending;
  if (name == "in_progress") return TodoStatus::InProgress;
  if (name == "completed") return TodoStatus::Done;
  return name == "deleted" || name == "cancelled" ? TodoStatus::Dropped : TodoStatus::Unspecified;
}

std::optional<event::TodosChanged> todo_change_in(const event::ToolCalled& called) {
  const bool is_whole_list = called.name == "TodoWrite" || called.name == "update_plan";
  if (!is_whole_list && called.name != "TaskCreate" && called.name != "TaskUpdate") return std::nullopt;

  event::TodosChanged change{called.call_id, is_whole_list};
  const bool is_valid = read_json_text(called.arguments, [&](fields::Object& arguments) {
    if (!is_whole_list) return change.todos.push_back(read_todo(arguments));
    for (fields::Object each :
         fields::field(arguments, called.name == "TodoWrite" ? "todos" : "plan").get_array())
      change.todos.push_back(read_todo(each));
  });
  return is_valid ? std::optional(std::move(change)) : std::nullopt;
}

std::string todo_id_in(std::string_view result) {
  constexpr std::string_view kStart = "Task #";
  if (!result.starts_with(kStart)) return "";
  const std::size_t end = result.substr(0, 64).find(" created");
  return end == std::string_view::npos ? "" : std::string(result.substr(kStart.size(), end - kStart.size()));
}

}  // namespace wi
