#include <optional>

#include "base/error.h"
#include "features/storage/manifest.h"
#include "targets.h"

namespace wi::fuzz {

void parse_manifest(std::string_view bytes) {
  using storage::Manifest;
  std::optional<Manifest> manifest;
  try {
    manifest = Manifest::parse(bytes);
  } catch (const Error& error) {
    return require(error.code() == "bad-manifest", "a refusal names the manifest");
  }
  const std::string written = manifest->text();
  require(Manifest::parse(written).text() == written, "what is written reads back the same");
}

}  // namespace wi::fuzz
