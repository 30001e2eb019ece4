// This file keeps files private on Windows, where access lists take the place of file modes.
#include "base/os.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"

// These headers need windows.h first.
#include <aclapi.h>
#include <sddl.h>

#include <cerrno>
#include <memory>

namespace wi {
namespace {

using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

PSID current_user_sid() {
  struct TokenUserBuffer {
    TOKEN_USER user;
    BYTE room_for_sid[SECURITY_MAX_SID_SIZE];
  };
  static TokenUserBuffer buffer;
  static const bool is_known = [] {
    HANDLE token = nullptr;
    if (!windows::check(OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))) return false;
    DWORD size = 0;
    return windows::check(
        GetTokenInformation(windows::raw(windows::adopt(token)), TokenUser, &buffer, sizeof buffer, &size));
  }();
  if (!is_known) throw_system_error("the system does not say who runs this program");
  return buffer.user.User.Sid;
}

/// A file's access control list. `entries` is null if the list cannot be read, or lets everyone do anything.
struct AccessList {
  explicit AccessList(const FileHandle& file) {
    void* descriptor = nullptr;
    if (file) {
      GetSecurityInfo(windows::raw(file), SE_FILE_OBJECT, DACL_SECURITY_INFORMATION, nullptr, nullptr,
                      &entries, nullptr, &descriptor);
    }
    memory.reset(descriptor);
  }

  ACL* entries = nullptr;
  LocalMemory memory{nullptr, LocalFree};
};

bool admits_another_account(ACCESS_ALLOWED_ACE& entry) {
  if (entry.Header.AceType == ACCESS_DENIED_ACE_TYPE) return false;
  if (entry.Header.AceType != ACCESS_ALLOWED_ACE_TYPE) return true;
  PSID sid = &entry.SidStart;
  return !EqualSid(sid, current_user_sid()) && !IsWellKnownSid(sid, WinLocalSystemSid) &&
         !IsWellKnownSid(sid, WinBuiltinAdministratorsSid);
}

}  // namespace

void* windows::owner_only_descriptor() {
  static void* const descriptor = [] {
    wchar_t* sid_text = nullptr;
    if (!check(ConvertSidToStringSidW(current_user_sid(), &sid_text)))
      throw_system_error("naming this account");
    const LocalMemory memory(sid_text, LocalFree);
    // The list inherits nothing, and whatever is created beneath the folder inherits both of its entries.
    const std::wstring text = L"D:P(A;OICI;FA;;;SY)(A;OICI;FA;;;" + std::wstring(sid_text) + L")";
    void* made = nullptr;
    if (!check(ConvertStringSecurityDescriptorToSecurityDescriptorW(text.c_str(), SDDL_REVISION_1, &made,
                                                                    nullptr)))
      throw_system_error("making a file private");
    return made;
  }();
  return descriptor;
}

bool is_private(const Path& file) {
  const AccessList list(windows::open_path(file, READ_CONTROL));
  if (list.entries == nullptr) return false;
  for (DWORD index = 0; index < list.entries->AceCount; ++index) {
    void* entry = nullptr;
    if (!GetAce(list.entries, index, &entry) ||
        admits_another_account(*static_cast<ACCESS_ALLOWED_ACE*>(entry)))
      return false;
  }
  return true;
}

bool os::make_private_folder(const Path& path) {
  SECURITY_ATTRIBUTES attributes{sizeof attributes, windows::owner_only_descriptor(), FALSE};
  if (windows::check(CreateDirectoryW(windows::extended_path(path).c_str(), &attributes))) return true;
  // Creating the root of a drive fails with EACCES.
  if (errno == EACCES && wi::status_of(path)) errno = EEXIST;
  return false;
}

void os::copy_permissions(const FileHandle& from, const FileHandle& to) {
  const AccessList list(from);
  if (list.entries != nullptr)
    SetKernelObjectSecurity(windows::raw(to), DACL_SECURITY_INFORMATION, list.memory.get());
}

}  // namespace wi
