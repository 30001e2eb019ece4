#include "features/sessions/tools.h"

#include <vector>

#include "app/common_json.h"
#include "app/session_lookup.h"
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

Json file_json(const TouchedFile& file) {
  return Json::object({
      {"path", file.path},
      {"mark", access_name(file.mark)},
      {"reads", file.reads},
      {"unchangedRereads", file.unchanged_rereads},
      {"writes", file.writes},
      {"touches", Json::array(touches_of(file), touch_json)},
  });
}

}  // namespace

Json tools_json(const Session& session) {
  require_readable(session);
  const ToolReport report = report_tools(session.records.tool_uses);
  return Json::object(
      {{"tools", Json::array(report.by_tool, totals_json)}, {"total", totals_json(report.all)}});
}

Json touched_files_json(const Session& session) {
  require_readable(session);
  const std::vector<TouchedFile> files = touched_files(session.records.tool_uses);
  return Json::object({{"files", Json::array(files, file_json)}, {"total", files.size()}});
}

}  // namespace wi::sessions
