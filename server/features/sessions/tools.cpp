#include "features/sessions/tools.h"

#include <algorithm>
#include <vector>

#include "app/common_json.h"
#include "app/session_lookup.h"
#include "base/text/text.h"
#include "session/tool_uses.h"

namespace wi::sessions {
namespace {

Json totals_json(const ToolTotals& totals) {
  return Json::object({
      {"name", text_or_null(totals.name)},
      {"calls", totals.calls},
      {"failures", totals.failures},
      {"nonZeroExits", totals.non_zero_exits},
      {"durationMs", totals.milliseconds},
      {"tokens", totals.tokens},
  });
}

/// Returns one use for each entry: the one that created the file, else its last write, else its last read.
std::vector<const ToolUse*> touches_of(const TouchedFile& file) {
  std::vector<const ToolUse*> touches;
  for (const ToolUse* use : file.uses) {
    if (touches.empty() || touches.back()->place.entry != use->place.entry) {
      touches.push_back(use);
    } else if (touches.back()->access != FileAccess::Created &&
               (use->access != FileAccess::Read || touches.back()->access == FileAccess::Read)) {
      touches.back() = use;
    }
  }
  return touches;
}

std::string_view access_name(FileAccess access) {
  if (access == FileAccess::Created) return "created";
  return access == FileAccess::Changed ? "changed" : "read";
}

Json touch_json(const ToolUse* use) {
  return Json::object({{"mark", access_name(use->access)}, {"place", place_json(*use)}});
}

/// Follows the links in paths that lie in a session's working folder, but never out of that folder.
class LinkResolver {
 public:
  LinkResolver(Service& service, const std::optional<std::string>& working_folder)
      : service_(service), root_(working_folder ? service.root_at(*working_folder) : std::nullopt) {}

  /// Returns where `path` leads, if that is elsewhere. The result starts with the working folder as the log
  /// spells it, as the paths in the file tree do.
  std::optional<std::string> real_path_of(const std::string& path) {
    const std::optional<std::string> given = root_ ? root_->relative_path_of(path) : std::nullopt;
    if (!given) return std::nullopt;
    const std::variant<ResolvedPath, ResolveFailure> target = resolve_beneath(*root_, *given);
    const auto* found = std::get_if<ResolvedPath>(&target);
    const std::optional<std::string> real = found ? root_->relative_path_of(found->path.string()) : given;
    if (!real || real == given || !may_be_named(path)) return std::nullopt;
    return (root_->as_given / *real).lexically_normal().string();
  }

 private:
  /// A link may lead to a credential file. Finding those takes longer, so it waits until there is a link.
  bool may_be_named(const std::string& path) {
    if (!allowed_) allowed_ = service_.allowed_paths();
    return std::holds_alternative<ResolvedPath>(allowed_->resolve(path));
  }

  Service& service_;
  std::optional<RootFolder> root_;
  std::optional<AllowedPaths> allowed_;
};

Json file_json(const TouchedFile& file, LinkResolver& links) {
  return Json::object({
      {"path", file.path},
      {"realPath", links.real_path_of(file.path)},
      {"mark", access_name(file.mark)},
      {"reads", file.reads},
      {"unchangedRereads", file.unchanged_rereads},
      {"writes", file.writes},
      {"touches", Json::array(touches_of(file), touch_json)},
  });
}

/// Here a command that exits with an error has failed, since that is what a person looks for.
std::string_view call_status_name(const ToolUse& use) {
  if (use.status == ToolStatus::Pending) return "pending";
  return use.has_failed() ? "failed" : "succeeded";
}

Json tool_call_json(const ToolUse* use) {
  return Json::object({
      {"place", place_json(*use)},
      {"name", use->name},
      {"subject", text_or_null(use->subject)},
      {"status", call_status_name(*use)},
      {"durationMs", use->milliseconds},
      {"time", time_or_null(use->time)},
      {"exitCode", use->exit_code},
      {"error", text_or_null(use->error)},
      {"tokens", use->tokens},
      {"nested", use->is_nested},
      {"undone", is_undone_entry(use->place.entry)},
  });
}

}  // namespace

Json tool_calls_json(const Session& session, const Parameters& parameters) {
  const std::vector<std::string_view> statuses{"failed", "succeeded", "pending"};
  const std::optional<std::size_t> status = parameters.choice("status", statuses);
  const bool is_by_duration = parameters.choice("sort", {"time", "duration"}) == 1;
  const std::string tool = fold_case(trim(parameters.text("tool").value_or("")));
  const std::optional<std::int64_t> entry = entry_parameter(parameters, session.summary);
  const std::size_t min_milliseconds = parameters.count("minMs", 0);
  require_readable(session);

  std::vector<const ToolUse*> calls;
  for (const ToolUse& use : session.records.tool_uses) {
    const bool is_wanted = use.is_call && (!status || call_status_name(use) == statuses[*status]) &&
                           entry.value_or(use.place.entry) == use.place.entry &&
                           std::cmp_greater_equal(use.milliseconds.value_or(0), min_milliseconds) &&
                           (tool.empty() || fold_case(use.name) == tool);
    if (is_wanted) calls.push_back(&use);
  }
  if (is_by_duration) std::ranges::stable_sort(calls, std::greater(), &ToolUse::milliseconds);
  return Json::object(
      {{"calls", Json::array(parameters.page().of(calls), tool_call_json)}, {"total", calls.size()}});
}

Json tools_json(const Session& session) {
  require_readable(session);
  const ToolReport report = report_tools(session.records.tool_uses);
  return Json::object(
      {{"tools", Json::array(report.by_tool, totals_json)}, {"total", totals_json(report.all)}});
}

Json touched_files_json(Service& service, const Session& session) {
  require_readable(session);
  const std::vector<TouchedFile> files = touched_files(session.records.tool_uses);
  LinkResolver links(service, session.summary.about.cwd);
  const auto json_of = [&](const TouchedFile& file) { return file_json(file, links); };
  return Json::object({{"files", Json::array(files, json_of)}, {"total", files.size()}});
}

}  // namespace wi::sessions
