#include "housekeeping/verified_backup.h"

#include <fmt/format.h>

#include <map>

#include "base/checksum.h"
#include "base/limits.h"
#include "base/spot.h"
#include "base/text.h"
#include "housekeeping/backup.h"

namespace wi::housekeeping {
namespace {

bool is_description(const TarMember& member) {
  return member.name == kManifestName || member.name == kSealName;
}

void require_harmless(const TarMember& member) {
  constexpr std::size_t kLongestName = 4096;
  if (member.name.size() > kLongestName) throw BadTarball("it has a member whose name is too long");
  if (!is_plain_path(member.name))
    throw BadTarball(fmt::format("its member {:?} leads outside", member.name));
  if (member.kind != FileKind::Regular && member.kind != FileKind::Folder)
    throw BadTarball(fmt::format("its member {:?} is a link or a special file", member.name));
  if (is_description(member) && member.size > limits::kManifestBytes)
    throw BadTarball("its manifest is too large");
}

void match_with_manifest(VerifiedBackup& backup) {
  std::multimap<Manifest::File, std::size_t> promised;
  for (std::size_t entry = 0; entry < backup.manifest.entries.size(); ++entry) {
    for (const Manifest::File& file : backup.manifest.entries[entry].files) promised.emplace(file, entry);
  }
  for (VerifiedBackup::Member& member : backup.members) {
    const bool is_folder = member.kind == FileKind::Folder;
    const std::string name = to_valid_utf8(member.name);
    if (const auto promise = promised.extract(
            is_folder ? Manifest::File{name + '/'} : Manifest::File{name, member.size, member.checksum})) {
      member.entry = promise.mapped();
    } else if (!is_folder && !is_description(member)) {
      throw BadTarball(fmt::format("its member {:?} is damaged, or is not in its manifest", member.name));
    }
  }
  if (!promised.empty())
    throw BadTarball(fmt::format("it lacks {:?}, which its manifest lists", promised.begin()->first.name));
}

}  // namespace

VerifiedBackup verify_backup(const InputFile& file, Progress& progress) {
  VerifiedBackup backup;
  std::map<std::string, std::string> descriptions;
  TarReader tar(file);
  while (const std::optional<TarMember> member = tar.next()) {
    require_harmless(*member);
    if (backup.members.size() > limits::kBackupMembers + 2)
      throw BadTarball(fmt::format("it has over {} members", limits::kBackupMembers));
    Checksum checksum;
    std::string text;
    tar.read([&](std::string_view bytes) {
      checksum.add(bytes);
      if (is_description(*member)) text += bytes;
      progress.done = tar.position();
    });
    if (is_description(*member)) descriptions[member->name] = std::move(text);
    backup.members.push_back({*member, checksum.hex()});
  }

  if (!descriptions.contains(kManifestName)) throw BadTarball("it has no manifest");
  try {
    backup.manifest = Manifest::parse(descriptions[kManifestName]);
  } catch (const Error& error) {
    throw BadTarball(error.what());
  }
  if (descriptions[kSealName] != seal_for(descriptions[kManifestName]))
    throw BadTarball("its manifest fails its checksum");
  match_with_manifest(backup);
  return backup;
}

}  // namespace wi::housekeeping
