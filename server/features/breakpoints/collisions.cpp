#include "features/breakpoints/collisions.h"

#include <algorithm>
#include <ranges>

#include "app/common_json.h"

namespace wi::breakpoints {
namespace {

Path without_links(const Path& path) {
  return is_remote(path) ? path : resolved_path(path);
}

}  // namespace

Json collision_json(const Collision& collision) {
  return Json::object({{"path", collision.path},
                       {"sessionId", collision.session_id},
                       {"agent", collision.agent},
                       {"title", text_or_null(collision.title)},
                       {"place", place_json(collision.place, collision.call_id)},
                       {"time", collision.time}});
}

FileTouches::FileTouches(History& history, Time since) {
  const std::vector<IndexedLog> logs = history.all_sessions().sessions_written_since(since);
  for (const IndexedLog& log : logs) {
    if (log.is_subagent) parents_[log.id] = log.parent_id;
  }
  for (const IndexedLog& log : logs) {
    if (log.is_copy || !log.is_readable) continue;
    try {
      for (const ToolUse& use : history.session(log.id, {.tool_uses = true}).records.tool_uses) {
        if (use.access == FileAccess::None || use.status != ToolStatus::Succeeded) continue;
        // What a fork has copied is something that it knows, and nothing that it did.
        const bool is_write =
            use.access != FileAccess::Read && (log.parent_id.empty() || use.time >= log.began_at);
        touches_by_name_.emplace(Path(use.file).filename(),
                                 Touch{{use.file, log.id, std::string(log.agent), log.title, use.place,
                                        use.call_id, use.time + use.milliseconds.value_or(0)},
                                       top_level_of(log.id),
                                       is_write});
      }
    } catch (const Error&) {
      continue;  // The log has just gone.
    }
  }
}

std::string FileTouches::top_level_of(std::string id) const {
  // The count ends a circle of parents.
  for (std::size_t depth = 0; depth < parents_.size() && parents_.contains(id); ++depth) id = parents_.at(id);
  return id;
}

std::optional<Collision> FileTouches::find_collision(const std::string& session_id,
                                                     const std::set<Path>& files, Time now) const {
  const std::string own_id = top_level_of(session_id);
  for (const Path& file : files) {
    const Path real = without_links(file);
    const Touch* latest = nullptr;
    for (const std::string& name : std::set<std::string>{file.filename(), real.filename()}) {
      const auto [first, end] = touches_by_name_.equal_range(name);
      for (const auto& [key, touch] : std::ranges::subrange(first, end)) {
        const bool is_own = touch.top_level_id == own_id;
        const bool counts =
            (is_own || touch.is_write) && touch.time <= now && touch.time >= now - kCollisionWindow;
        const bool is_later =
            latest == nullptr || touch.time > latest->time || (touch.time == latest->time && is_own);
        if (counts && is_later && without_links(touch.path) == real) latest = &touch;
      }
    }
    if (latest != nullptr && latest->top_level_id != own_id) return static_cast<const Collision&>(*latest);
  }
  return std::nullopt;
}

}  // namespace wi::breakpoints
