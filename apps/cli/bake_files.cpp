#include "bake_files.hpp"

#include <algorithm>
#include <map>
#include <sstream>

#include "assets/path.hpp"
#include "core/try.hpp"
#include "exporters/export.hpp"
#include "io/output.hpp"
#include "io/png.hpp"
#include "scene/batch/sheet_assembly.hpp"

namespace actorfx::cli {
namespace {

struct SheetNote {
  std::string made_from;                       ///< Empty if there is no sheet, or no bake made it.
  std::map<std::string, std::string> digests;  ///< By file name.
};

/// Version control may change a text's line ends, which is no edit.
std::string digest_of(const std::string& name, std::string bytes) {
  if (detail::lower_extension(name) != ".png") {
    std::erase(bytes, '\r');
  }
  return detail::export_digest(bytes);
}

SheetNote read_sheet_note(const BakeJob& job) {
  const Result<std::string> file = detail::Disk().bytes(job.sheet_path());
  std::istringstream lines(file ? detail::png_note(*file) : "");
  SheetNote note;
  std::getline(lines, note.made_from);
  for (std::string digest, name; std::getline(lines, digest, ' ') && std::getline(lines, name);) {
    // A note is only ever about files of the sheet's own name, beside it.
    if (name == detail::file_name(name) && name.starts_with(job.input.name)) {
      note.digests[name] = digest;
    }
  }
  return note;
}

bool is_unchanged(const BakeJob& job, const std::string& name, const std::string& digest) {
  Result<std::string> bytes = detail::Disk().bytes(job.folder + name);
  return bytes && digest_of(name, *std::move(bytes)) == digest;
}

}  // namespace

Result<EncodedSheet> encode_sheet(const detail::DrawnSheet& sheet,
                                  const detail::SheetRequest& request, std::uint64_t made_from) {
  ACTORFX_TAKE(std::vector<detail::SheetFile> files,
               detail::assemble_sheet(sheet, request.form, request.trim));
  const Image& image = std::get<Image>(files.front().content);
  EncodedSheet encoded{{}, sheet.cells.size(), {image.width, image.height}, sheet.warnings};
  std::string note = std::to_string(made_from) + "\n";
  for (std::size_t index = 1; index < files.size(); ++index) {
    const detail::SheetFile& file = files[index];
    const auto* strip = std::get_if<Image>(&file.content);
    ACTORFX_TAKE(std::string bytes, strip != nullptr ? detail::encode_png(*strip, {.quick = true})
                                                     : std::get<std::string>(file.content));
    note += digest_of(file.name, bytes) + " " + file.name + "\n";
    encoded.files.push_back({file.name, std::move(bytes)});
  }
  ACTORFX_TAKE(std::string bytes, detail::encode_png(image, {.quick = true, .note = note}));
  encoded.files.push_back({files.front().name, std::move(bytes)});
  return encoded;
}

bool is_up_to_date(const BakeJob& job, std::uint64_t made_from) {
  const SheetNote note = read_sheet_note(job);
  return note.made_from == std::to_string(made_from) && !note.digests.empty() &&
         std::all_of(note.digests.begin(), note.digests.end(),
                     [&](const auto& file) { return is_unchanged(job, file.first, file.second); });
}

Status write_sheet(const BakeJob& job, const EncodedSheet& sheet, const detail::Disk& read) {
  SheetNote old = read_sheet_note(job);
  detail::OutputSet output(&read);
  for (const EncodedSheet::File& file : sheet.files) {
    const std::string path = job.folder + file.name;
    const bool was_baked =
        old.digests.erase(file.name) > 0 || (path == job.sheet_path() && !old.made_from.empty());
    if (job.is_among_inputs && !was_baked && detail::file_exists(path)) {
      return Error{path, 0, "it lies among the inputs, and would be overwritten",
                   "Bake into a folder of its own"};
    }
    ACTORFX_TRY(output.add(path, file.bytes));
  }
  ACTORFX_TRY(output.commit());
  // A strip's name holds its number of frames, so a new one does not replace the old.
  const auto is_strip = [&](const std::string& name) {
    return detail::lower_extension(name) == ".png" && job.folder + name != job.sheet_path();
  };
  for (const auto& [name, digest] : old.digests) {
    if (is_strip(sheet.files.front().name) && is_strip(name) && is_unchanged(job, name, digest) &&
        !read.has_read(job.folder + name)) {
      detail::remove_path(job.folder + name);
    }
  }
  return {};
}

}  // namespace actorfx::cli
