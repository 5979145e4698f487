// The C++ end of files.ts. Node.js handles every path, so drive letters and backslashes mean what
// they do on the user's system.

#include "io/file_system.hpp"

#include <array>
#include <memory>

#ifdef __wasm__
#define ACTORFX_NODE(name) __attribute__((import_module("files"), import_name(name)))
#else
#define ACTORFX_NODE(name)
#endif

// Each gives 0 or an errno.
extern "C" {
ACTORFX_NODE("info") int node_info(const char* path, double* regular_read_only_size);
ACTORFX_NODE("compare") int node_compare(const char* a, const char* b, double* same);
ACTORFX_NODE("resolve") int node_resolve(const char* path, char* resolved, std::size_t capacity);
/// Gives the size of the names, each ended by a zero, and writes them if they fit.
ACTORFX_NODE("list") int node_list(const char* path, char* names, std::size_t capacity, double*);
ACTORFX_NODE("read") int node_read(const char* path, char* content, std::size_t size);
ACTORFX_NODE("create") int node_create(const char* path, double* descriptor);
ACTORFX_NODE("write") int node_write(double descriptor, double at, const char*, std::size_t size);
ACTORFX_NODE("close") int node_close(double descriptor);
ACTORFX_NODE("createFolder") int node_create_folder(const char* path);
ACTORFX_NODE("replace") int node_replace(const char* from, const char* to);
ACTORFX_NODE("remove") int node_remove(const char* path);
}

namespace actorfx::detail {
namespace {

std::error_code outcome(int number) { return {number, std::generic_category()}; }

}  // namespace

struct OpenFile {
  double descriptor = 0;
  double size = 0;
};

std::error_code file_info(const std::string& path, FileInfo& info) {
  std::array<double, 3> found{};
  const int fault = node_info(path.c_str(), found.data());
  info = {found[0] != 0, found[1] != 0, static_cast<std::uint64_t>(found[2])};
  return outcome(fault);
}

bool is_same_file(const std::string& a, const std::string& b) {
  double same = 0;
  return node_compare(a.c_str(), b.c_str(), &same) == 0 && same != 0;
}

std::error_code resolve_path(const std::string& path, std::string& resolved) {
  std::array<char, 16384> text{};
  const int fault = node_resolve(path.c_str(), text.data(), text.size());
  resolved = text.data();
  return outcome(fault);
}

std::error_code list_folder(const std::string& path, std::vector<std::string>& names) {
  std::string text;
  double size = 0;
  do {
    text.resize(static_cast<std::size_t>(size));
    if (const int fault = node_list(path.c_str(), text.data(), text.size(), &size); fault != 0) {
      return outcome(fault);
    }
  } while (size > static_cast<double>(text.size()));
  for (std::size_t at = 0; at < static_cast<std::size_t>(size); at += names.back().size() + 1) {
    names.emplace_back(&text[at]);
  }
  return {};
}

std::error_code read_file(const std::string& path, std::span<char> content) {
  return outcome(node_read(path.c_str(), content.data(), content.size()));
}

std::error_code create_file(const std::string& path, OpenFile*& file) {
  auto created = std::make_unique<OpenFile>();
  const int fault = node_create(path.c_str(), &created->descriptor);
  if (fault == 0) {
    file = created.release();
  }
  return outcome(fault);
}

std::error_code append_to_file(OpenFile* file, std::string_view bytes) {
  const int fault = node_write(file->descriptor, file->size, bytes.data(), bytes.size());
  file->size += static_cast<double>(bytes.size());
  return outcome(fault);
}

std::error_code patch_file(OpenFile* file, long offset, std::string_view bytes) {
  return outcome(
      node_write(file->descriptor, static_cast<double>(offset), bytes.data(), bytes.size()));
}

std::error_code close_file(OpenFile* file) {
  const std::unique_ptr<OpenFile> owned(file);
  return outcome(node_close(file->descriptor));
}

std::error_code create_folder(const std::string& path) {
  return outcome(node_create_folder(path.c_str()));
}

std::error_code replace_file(const std::string& from, const std::string& to) {
  return outcome(node_replace(from.c_str(), to.c_str()));
}

void remove_path(const std::string& path) { node_remove(path.c_str()); }

}  // namespace actorfx::detail
