#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <chrono>

#include "base/os.h"

namespace wi {
namespace {

constexpr int kForReading = O_RDONLY | O_NONBLOCK | O_CLOEXEC;
constexpr mode_t kPrivateFileMode = S_IRUSR | S_IWUSR;

std::optional<std::size_t> count_unless_failed(ssize_t count) {
  return count < 0 ? std::nullopt : std::optional(static_cast<std::size_t>(count));
}

}  // namespace

Handle::~Handle() {
  if (descriptor_ >= 0) ::close(descriptor_);
}

Handle os::open_file(const Path& path) {
  return Handle(::open(path.c_str(), kForReading));
}

Handle os::open_file(const Handle& folder, const std::string& name) {
  return Handle(::openat(folder.get(), name.c_str(), kForReading | O_NOFOLLOW));
}

Handle os::open_for_appending(const Path& path) {
  return Handle(::open(path.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_CLOEXEC, kPrivateFileMode));
}

Handle os::create_file(const Handle& folder, const std::string& name, Audience audience) {
  return Handle(::openat(folder.get(), name.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                         audience == Audience::Owner ? kPrivateFileMode : DEFFILEMODE));
}

std::optional<std::size_t> os::read_some(const Handle& file, std::uint64_t offset, std::span<char> buffer) {
  return count_unless_failed(::pread(file.get(), buffer.data(), buffer.size(), static_cast<off_t>(offset)));
}

std::optional<std::size_t> os::write_some(const Handle& file, std::string_view bytes) {
  return count_unless_failed(::write(file.get(), bytes.data(), bytes.size()));
}

bool os::sync_file(const Handle& file) {
  return ::fsync(file.get()) == 0;
}

void os::set_attributes(const Handle& file, std::uint32_t permissions, std::int64_t modified_ns) {
  const std::chrono::nanoseconds modified(modified_ns);
  const auto seconds = std::chrono::floor<std::chrono::seconds>(modified);
  const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {seconds.count(), (modified - seconds).count()}}};
  ::fchmod(file.get(), static_cast<mode_t>(permissions & ACCESSPERMS));
  ::futimens(file.get(), times.data());
}

void os::copy_permissions(const Handle& from, const Handle& to) {
  if (const auto original = status_of(from)) ::fchmod(to.get(), static_cast<mode_t>(original->permissions));
}

}  // namespace wi
