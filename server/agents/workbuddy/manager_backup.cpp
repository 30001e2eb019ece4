#include "agents/workbuddy/manager_backup.h"

#include <fmt/format.h>

#include <utility>

#include "agents/json_lines.h"
#include "agents/workbuddy/session_rows.h"
#include "base/limits.h"
#include "base/spot.h"

namespace wi::workbuddy {
namespace {

Error bad_listing(const Spot& listing, std::string_view reason) {
  return {Fault::BadInput, "bad-backup",
          fmt::format("{} {}. Nothing was restored.", listing.path().string(), reason)};
}

/// The listing is one row's object, or an array of them.
std::vector<std::string> objects_in(const Spot& listing) {
  const InputFile file = listing.open();
  if (file.status().size > limits::kManifestBytes) throw bad_listing(listing, "is too large");
  std::optional<std::vector<std::string>> objects =
      split_json_objects(file.read_at(0, limits::kManifestBytes));
  if (!objects) throw bad_listing(listing, "is not JSON that describes sessions");
  return std::move(*objects);
}

}  // namespace

std::optional<std::vector<ForeignSession>> read_manager_backup(const Path& folder) {
  const Spot of_one = Spot::find(folder, "_session.json").value();
  const bool is_of_one = of_one.status().has_value();
  const Spot listing = is_of_one ? of_one : of_one.beside("_sessions.json");
  if (!listing.status()) return std::nullopt;

  std::vector<ForeignSession> sessions;
  for (std::string& object : objects_in(listing)) {
    Record record{.store = kOldStore, .cells = {{"value", Record::Blob{std::move(object)}}}};
    const std::optional<SessionRow> row = interpret(record);
    if (!row) throw bad_listing(listing, "has a session without a conversationId");
    if (!is_plain_name(row->id))
      throw bad_listing(listing, fmt::format("has the id {:?}, which cannot be a folder's name", row->id));

    record.session_id = row->id;
    record.cells.insert(record.cells.begin(), {"key", "session:" + row->id});
    sessions.push_back({.id = row->id,
                        .title = row->title,
                        .record = std::move(record),
                        .artifacts = is_of_one ? "brain" : "brain/" + row->id,
                        .root = "app",
                        .path = fmt::format("{}/{}", kBrainFolder, row->id)});
  }
  return sessions;
}

}  // namespace wi::workbuddy
