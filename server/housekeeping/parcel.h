#pragma once

#include <string>
#include <vector>

#include "housekeeping/site.h"

namespace wi::housekeeping {

/// What the trash and backups call the attachments, which are no one session's.
constexpr const char* kAttachmentsId = "attachments";

/// Files and rows that are handled together: a session's with its subagents', or some of no session's.
struct Parcel {
  const Site* site = nullptr;
  std::string id;
  std::string title;
  std::vector<std::string> subagent_ids;  ///< Each after its parent.
  std::vector<Item> items;
  std::vector<Record> records;

  /// The same session, with nothing in it.
  Parcel emptied() const { return {site, id, title, subagent_ids}; }
  bool is_empty() const { return items.empty() && records.empty(); }

  /// The order to arrive in, and the reverse of that to leave in. Work that is cut off then never leaves a
  /// subagent without its parent, nor an older generation without the log that the agent would take it for.
  void put_main_log_first();
};

}  // namespace wi::housekeeping
