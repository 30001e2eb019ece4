#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent.h"
#include "base/spot.h"
#include "housekeeping/classifier.h"

namespace wi::housekeeping {

/// A file, link or folder of an agent's.
struct Item {
  const Root* root = nullptr;
  std::string path;  ///< From the root.
  FileStatus status;
  Category category = Category::Other;
  Mark mark = Mark::None;
  std::string owner;  ///< The id of the session that it belongs to, if any.

  Path full_path() const { return root->path / path; }
  std::optional<Spot> find_spot() const { return Spot::find(root->path, path); }
  Spot make_spot() const { return Spot::make(root->path, path); }
  /// "<root>/<path>", which is how the trash and backups know it.
  std::string stored_name() const { return root->name + '/' + path; }
  bool is_folder() const { return status.kind == FileKind::Folder; }
  bool is_log() const { return mark == Mark::Log && category == Category::Sessions; }
};

/// Where one agent keeps things, and what it says they are. Items point into it, so it never moves.
class Site {
 public:
  explicit Site(std::shared_ptr<const Agent> agent);
  Site(const Site&) = delete;
  Site& operator=(const Site&) = delete;

  const std::shared_ptr<const Agent>& agent() const { return agent_; }
  std::string name() const { return std::string(agent_->name()); }
  const Estate& estate() const { return *estate_; }
  const std::vector<Root>& roots() const { return roots_; }

  /// The folders that the rules only pass through, and those that hold what is cleaned, are `Other`: they
  /// stay.
  Item describe(const Root& root, std::string path, const FileStatus& status) const;
  /// For a name from a manifest or an archive. Empty unless the agent declares it a session's, or an
  /// attachment.
  std::optional<Item> admit(std::string_view stored_name, const FileStatus& status) const;
  /// Whether it is on the way to the files of any number of sessions, such as to all their artifacts.
  bool is_shared_by_sessions(const Item& folder) const;

 private:
  const Classifier& classifier_of(const Root& root) const;

  std::shared_ptr<const Agent> agent_;
  std::unique_ptr<const Estate> estate_;
  std::vector<Root> roots_;
  std::vector<Classifier> classifiers_;  // one for each root
};

}  // namespace wi::housekeeping
