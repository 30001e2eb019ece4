#include "base/new_file.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <chrono>
#include <system_error>

#include "base/stable_hash.h"

namespace wi {
namespace {

constexpr std::string_view kDraftPrefix = ".wi-draft-";

void write_all(const Handle& file, std::string_view bytes, const Path& path) {
  while (!bytes.empty()) {
    const ssize_t count = ::write(file.get(), bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) throw_system_error(path);
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

}  // namespace

std::string draft_name(std::string_view name) {
  return fmt::format("{}{:016x}", kDraftPrefix, stable_hash(name));
}

bool is_draft_name(std::string_view name) {
  return name.starts_with(kDraftPrefix);
}

NewFile::NewFile(const Spot& target)
    : target_(target), draft_(target.beside(draft_name(target.path().filename().native()))) {
  if (draft_.status()) draft_.remove();
  file_ = draft_.create();
}

NewFile::~NewFile() {
  try {
    if (file_) draft_.remove();
  } catch (const std::system_error&) {
    return;  // the next try clears it
  }
}

void NewFile::write(std::string_view bytes) {
  write_all(file_, bytes, target_.path());
}

void NewFile::set_attributes(std::uint32_t permissions, std::int64_t modified_ns) {
  const std::chrono::nanoseconds modified(modified_ns);
  const auto seconds = std::chrono::floor<std::chrono::seconds>(modified);
  const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {seconds.count(), (modified - seconds).count()}}};
  // Some file systems keep neither, and the bytes matter more.
  ::fchmod(file_.get(), permissions & ACCESSPERMS);
  ::futimens(file_.get(), times.data());
}

bool NewFile::commit() {
  if (::fsync(file_.get()) != 0) throw_system_error(target_.path());
  if (draft_.rename_to(target_) != Spot::Renaming::Done) return false;
  file_ = Handle();
  target_.sync_folder();
  return true;
}

bool NewFile::commit_over(const std::function<bool()>& may_replace) {
  if (::fsync(file_.get()) != 0) throw_system_error(target_.path());
  if (!may_replace()) return false;
  ::fchmod(file_.get(), target_.open().permissions());
  draft_.rename_over(target_);
  file_ = Handle();
  target_.sync_folder();
  return true;
}

void append_line(const Path& file, std::string line) {
  const Handle handle(::open(file.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (!handle) throw_system_error(file);
  const InputFile before(file);
  if (before.status().size > 0 && before.read_at(before.status().size - 1, 1) != "\n")
    line.insert(0, 1, '\n');
  write_all(handle, line + '\n', file);
}

}  // namespace wi
