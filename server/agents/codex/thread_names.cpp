#include "agents/codex/thread_names.h"

#include <system_error>
#include <utility>

#include "agents/json_lines.h"
#include "base/lines.h"

namespace wi::codex {
namespace {

struct NameLines final : LineSink {
  void line(std::string_view text, std::uint64_t offset) override {
    reader.read(text, offset, [&](fields::Object& row) {
      const std::string id = fields::label(row, "id");
      names[id] = {fields::label(row, "thread_name"), fields::label(row, "updated_at")};
    });
  }
  void damage(Warning /*warning*/) override {}

  JsonLineReader reader;
  std::map<std::string, ThreadName> names;
};

}  // namespace

std::map<std::string, ThreadName> read_thread_names(const Path& home) {
  try {
    NameLines lines;
    read_lines(InputFile(home / kThreadNamesFile), Compression::None, {}, lines);
    return std::move(lines.names);
  } catch (const std::system_error&) {
    return {};  // no thread has been named yet
  }
}

}  // namespace wi::codex
