#include <fmt/format.h>

#include <atomic>
#include <utility>

#include "base/limits.h"
#include "features/files/feature.h"

namespace wi::files {
namespace {

constexpr std::size_t kFilesPerStream = 32;

/// Tells the client that a folder's listing may have changed.
class FolderTopic final : public Topic {
 public:
  FolderTopic(TopicContext context, std::string path) : context_(context), path_(std::move(path)) {}

  std::optional<Update> poll() override {
    const bool was_there = probe_.has_value();
    const bool is_due =
        !was_there || is_notified_ || probe_->may_have_changed() || config_ != context_.service.config();
    if (!is_due || !throttle_.allows()) return std::nullopt;

    const bool is_first_poll = !config_;
    restart_watch();
    if (!is_first_poll && !was_there && !probe_) return std::nullopt;
    return Update{"files", Json::object({{"path", path_}})};
  }

 private:
  /// Resolves the path again, since by now it may lead to another folder or out of the roots.
  void restart_watch() {
    watch_.reset();
    probe_.reset();
    is_notified_ = false;
    config_ = context_.service.config();
    try {
      const Path folder = context_.service.allowed_paths().locate(path_).path;
      probe_.emplace(folder);
      watch_ = context_.loop.watch_folder(folder, [this] {
        if (!is_notified_.exchange(true)) context_.wakeup.notify();
      });
    } catch (const Error&) {
      return;  // The client learns why when it lists the folder.
    }
  }

  TopicContext context_;
  std::string path_;
  std::shared_ptr<const Config> config_;
  Throttle throttle_{std::chrono::milliseconds(200)};  // A build can write thousands of files a second.
  std::atomic<bool> is_notified_ = false;
  std::optional<ChangeProbe> probe_;
  EventLoop::Subscription watch_;
};

/// Tells the client that a file has been written, replaced or removed. A watch on its folder would miss a
/// change to the target of a link.
class FileTopic final : public Topic {
 public:
  FileTopic(Service& service, std::string path) : service_(service), path_(std::move(path)) {}

  std::optional<Update> poll() override {
    if (!throttle_.allows()) return std::nullopt;
    const std::shared_ptr<const Config> config = service_.config();
    if (std::exchange(config_, config) != config) allowed_ = service_.allowed_paths();
    const std::string revision = current_revision();
    if (std::exchange(last_sent_, revision) == revision) return std::nullopt;
    return Update{"file", Json::object({{"path", path_}, {"revision", revision}})};
  }

 private:
  std::string current_revision() const {
    try {
      return allowed_ ? std::to_string(allowed_->locate(path_).status.digest()) : "";
    } catch (const Error&) {
      return "";  // The client learns why when it asks for the file.
    }
  }

  Service& service_;
  std::string path_;
  std::shared_ptr<const Config> config_;
  std::optional<AllowedPaths> allowed_;
  std::optional<std::string> last_sent_;
  Throttle throttle_{std::chrono::milliseconds(200)};
};

}  // namespace

Topics topics(const TopicRequest& request) {
  const std::vector<std::string> folders = request.parameters.all("folder");
  if (folders.size() > limits::kFoldersPerStream) {
    throw Error(ErrorKind::BadInput, "too-many-folders",
                fmt::format("One stream can follow at most {} folders.", limits::kFoldersPerStream));
  }
  const std::vector<std::string> files = request.parameters.all("file");
  if (files.size() > kFilesPerStream) {
    throw Error(ErrorKind::BadInput, "too-many-files",
                fmt::format("One stream can follow at most {} files.", kFilesPerStream));
  }
  Topics made;
  for (const std::string& folder : folders)
    made.push_back(std::make_unique<FolderTopic>(request.context, folder));
  for (const std::string& file : files)
    made.push_back(std::make_unique<FileTopic>(request.context.service, file));
  return made;
}

}  // namespace wi::files
