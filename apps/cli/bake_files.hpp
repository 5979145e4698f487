#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "bake_jobs.hpp"
#include "io/disk.hpp"
#include "scene/batch/sheet_baker.hpp"

// A baked sheet's files. The PNG carries a note: a digest of all that it was made from, then a line
// for each of its other files, with that file's digest. So what is up to date is known by content,
// after a checkout too, and the output folder holds nothing that an engine does not need.

namespace actorfx::cli {

struct EncodedSheet {
  struct File {
    std::string name;
    std::string bytes;
  };
  std::vector<File> files;  ///< Strips, then descriptors, then the sheet.
  std::size_t cells = 0;
  Size size;
  std::vector<Error> warnings;
};

/// It needs no GL and touches no file, so any thread may call it.
Result<EncodedSheet> encode_sheet(const detail::DrawnSheet& sheet,
                                  const detail::SheetRequest& request, std::uint64_t made_from);

/// Whether the job's files are there, unchanged, and were made from the same.
bool is_up_to_date(const BakeJob& job, std::uint64_t made_from);

/// All files or none. New strips then displace those of the last bake, unless they were edited.
/// `read` is what must not be overwritten.
Status write_sheet(const BakeJob& job, const EncodedSheet& sheet, const detail::Disk& read);

}  // namespace actorfx::cli
