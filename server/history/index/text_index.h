#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "base/text/search_query.h"
#include "history/index/entry_index.h"

namespace wi {

/// Caches what the person and the models said in every entry, with their trigrams. The first search builds
/// it.
class TextIndex : public EntryIndex {
 public:
  struct Entry {
    const IndexedLog* log = nullptr;
    std::int64_t index = 0;
    Time time = 0;
    std::string_view message_id;
    std::string_view prompt;  ///< The words that the person answered tool calls with follow the prompt.
    std::string_view replies;
    std::string_view packed_times;

    /// Returns when the text was written that is at `offset` in the prompt, a line end and the replies.
    Time time_at(std::size_t offset) const;
  };

  TextIndex(Agents agents, const std::optional<Path>& state_folder);

  /// Brings the index up to date with `logs`, which must be all the logs that exist. Then it calls `take`
  /// with each entry that may hold every word of `query`. It calls `reset` before the first entry, and again
  /// if it has to start over. Throws `log-changed` if a log is rewritten during every attempt to read it.
  void find(std::span<const IndexedLog> logs, const SearchQuery& query, const std::function<void()>& reset,
            const std::function<void(const Entry&)>& take);
};

}  // namespace wi
