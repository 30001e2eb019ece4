#include "agents/hooks/settings_file.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <set>

#include "base/error.h"
#include "base/limits.h"
#include "base/text/text.h"

namespace wi {
namespace {

using Settings = nlohmann::ordered_json;

constexpr int kHookSeconds = 30;
/// A call that a breakpoint has paused must be decided within this timeout.
constexpr int kToolHookSeconds = 3600;

Error bad_settings(const std::string& reason) {
  return {ErrorKind::Unsupported, "bad-file", reason};
}

Settings parse_settings(const std::string& text) {
  if (trim(text).empty()) return Settings::object();
  if (nests_deeper_than(text, limits::kJsonDepth)) throw bad_settings("it nests too deeply");
  std::vector<std::set<std::string>> keys;  // It holds the keys of each object that is still open.
  const auto refuse_duplicate_keys = [&](int /*depth*/, Settings::parse_event_t event, Settings& parsed) {
    if (event == Settings::parse_event_t::object_start) keys.emplace_back();
    if (event == Settings::parse_event_t::object_end) keys.pop_back();
    if (event == Settings::parse_event_t::key && !keys.back().insert(parsed).second)
      throw bad_settings(fmt::format("it sets {} twice, and one would be lost", parsed.dump()));
    return true;
  };
  try {
    return Settings::parse(text, refuse_duplicate_keys);
  } catch (const Settings::parse_error& error) {
    const std::string_view read = std::string_view(text).substr(0, error.byte);
    throw bad_settings(fmt::format("it is not plain JSON at line {}", std::ranges::count(read, '\n') + 1));
  } catch (const Settings::out_of_range&) {
    throw bad_settings("a number in it is too large");
  }
}

/// True if `command` has a shell operator outside single quotes. A quoted path may contain those characters.
bool joins_commands(std::string_view command) {
  bool is_quoted = false;
  for (std::size_t at = 0; at < command.size(); ++at) {
    if (command[at] == '\'') is_quoted = !is_quoted;
    if (is_quoted) continue;
    if (std::string_view(";|&").find(command[at]) != std::string_view::npos) return true;
    if (command[at] == '\\') ++at;
  }
  return false;
}

/// True if `hook` runs this program's hook command, from any folder and with any flags.
bool is_our_hook(const Settings& hook, const std::string& command) {
  const Settings given = hook.is_object() ? hook.value("command", Settings()) : Settings();
  if (!given.is_string()) return false;
  const std::string hook_command = given.get<std::string>() + ' ';
  const auto runs = [&](const std::string& program) {
    return std::ranges::any_of(std::array{" hook ", "' hook ", "\" hook "}, [&](const char* rest) {
      return hook_command.find(program + rest) != std::string::npos;
    });
  };
  return !joins_commands(hook_command) && (runs("workspace-inspector") || runs("workspace-inspector.exe") ||
                                           hook_command.starts_with(command + ' '));
}

/// Removes our hooks, and the groups that held nothing else. Returns true if there were any.
bool remove_our_hooks(Settings& groups, const std::string& command) {
  bool had_any = false;
  std::erase_if(groups.get_ref<Settings::array_t&>(), [&](Settings& group) {
    if (!group.is_object() || !group.contains("hooks")) return false;
    auto& hooks = group["hooks"].get_ref<Settings::array_t&>();
    const bool had_ours =
        std::erase_if(hooks, [&](const Settings& hook) { return is_our_hook(hook, command); }) > 0;
    had_any |= had_ours;
    return had_ours && hooks.empty();
  });
  return had_any;
}

void set_our_hooks(Settings& settings, const std::string& command, const std::set<HookEvent>& events,
                   bool installs) {
  if (!installs && !settings.contains("hooks")) return;
  Settings& hooks = settings["hooks"];
  for (const HookEvent each : events) {
    const std::string event(kHookEventNames[static_cast<std::size_t>(each)]);
    const int seconds = each == HookEvent::PreToolUse ? kToolHookSeconds : kHookSeconds;
    const Settings ours = {
        {"hooks", Settings::array({{{"type", "command"}, {"command", command}, {"timeout", seconds}}})}};
    if (installs && hooks.contains(event) && std::ranges::count(hooks[event], ours) == 1) continue;
    const bool had_ours = hooks.contains(event) && remove_our_hooks(hooks[event], command);
    if (installs) hooks[event].push_back(ours);
    if (had_ours && hooks[event].empty()) hooks.erase(event);
    if (had_ours && hooks.empty()) return static_cast<void>(settings.erase("hooks"));
  }
}

std::string formatted_like(const std::string& original, const Settings& settings) {
  const std::string_view second_line =
      std::string_view(original).substr(std::min(original.find('\n'), original.size() - 1) + 1);
  const std::size_t indent = std::min(second_line.find_first_not_of(" \t"), second_line.size());
  const std::string plain =
      indent == 0 ? settings.dump(2) : settings.dump(static_cast<int>(indent), second_line.front());

  std::string text(original.starts_with(kByteOrderMark) ? kByteOrderMark : "");
  for (const std::string_view line : lines_of(plain))
    text.append(line).append(original.find('\r') != std::string::npos ? "\r\n" : "\n");
  return text;
}

}  // namespace

std::string with_our_hooks(const std::string& settings, const std::string& command,
                           const std::set<HookEvent>& events, bool installs) {
  try {
    const Settings before = parse_settings(settings);
    if (!before.is_object()) throw bad_settings("it does not hold one object");
    Settings after = before;
    set_our_hooks(after, command, events, installs);
    return after == before ? settings : formatted_like(settings, after);
  } catch (const Settings::exception&) {
    throw bad_settings(R"(its "hooks" is not an object of lists)");
  }
}

ToolHooks read_tool_hooks(const std::string& settings, const std::string& command) {
  try {
    const Settings parsed = parse_settings(settings);
    ToolHooks found;
    if (const Settings disabled = parsed.value("disableAllHooks", Settings()); disabled.is_boolean())
      found.are_all_disabled = disabled.get<bool>();
    for (const Settings& group :
         parsed.value(Settings::json_pointer("/hooks/PreToolUse"), Settings::array())) {
      for (const Settings& hook : group.value("hooks", Settings::array())) {
        const Settings hook_command = hook.value("command", Settings());
        // A hook that a person has wrapped in a script of their own counts too.
        if (!is_our_hook(hook, command) &&
            hook_command.dump().find("workspace-inspector") == std::string::npos)
          continue;
        const double seconds = hook.value("timeout", double{kDefaultHookSeconds});
        found.shortest_seconds = std::min(seconds, found.shortest_seconds.value_or(seconds));
        found.our_commands.push_back(hook_command.is_string() ? hook_command.get<std::string>() : "");
      }
    }
    return found;
  } catch (const Settings::exception&) {
    throw bad_settings(R"(its "hooks" is not an object of lists)");
  }
}

}  // namespace wi
