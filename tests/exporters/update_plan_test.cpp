#include <gtest/gtest.h>

#include <map>

#include "core/text.hpp"
#include "exporters/export.hpp"

namespace actorfx::detail {
namespace {

using Names = std::vector<std::string>;

Export small_export(const std::string& text, const std::string& meta = "meta\n") {
  Export exported;
  exported.files = {{"a.txt", text},
                    {"a.png", Image{1, 1, {1, 2, 3, 4}}},
                    {"a.meta", meta, ExportFile::Role::sidecar}};
  exported.seal(".record");
  return exported;
}

/// A folder that was filled as from an archive.
class UpdatePlanTest : public testing::Test {
 protected:
  UpdatePlanTest() {
    for (const ExportFile& file : small_export("one\n").files) {
      folder[file.name] = file.content;
    }
  }

  /// The files to write, then "kept" and each kept one; or "refused" and the error's files.
  Names plan(const Export& exported, bool force = false) {
    const auto existing = [&](const ExportFile& file) {
      return folder.contains(file.name) ? std::optional(folder[file.name]) : std::nullopt;
    };
    const auto update = plan_update(exported, existing, force);
    if (!update) {
      return {"refused", update.error().file};
    }
    Names names;
    for (const ExportFile* file : update->write) {
      names.push_back(file->name);
    }
    for (const ExportFile* file : update->kept) {
      names.push_back("kept " + file->name);
    }
    return names;
  }

  std::map<std::string, ExportContent> folder;
};

TEST_F(UpdatePlanTest, WritesOnlyWhatChangedOrIsMissing) {
  EXPECT_EQ(plan(small_export("one\n")), Names{});
  folder.erase("a.png");
  EXPECT_EQ(plan(small_export("two\n")), (Names{"a.txt", "a.png", ".record"}));
}

TEST_F(UpdatePlanTest, AnEditIsKeptOrRefusedUnlessForced) {
  folder["a.txt"] = "mine\n";
  EXPECT_EQ(plan(small_export("one\n")), Names{"kept a.txt"});
  EXPECT_EQ(plan(small_export("two\n")), (Names{"refused", "a.txt"}));
  EXPECT_EQ(plan(small_export("one\n"), true), Names{"a.txt"});
}

TEST_F(UpdatePlanTest, ARepaintedImageIsAnEdit) {
  folder["a.png"] = Image{1, 1, {9, 2, 3, 4}};
  EXPECT_EQ(plan(small_export("one\n")), Names{"kept a.png"});
}

TEST_F(UpdatePlanTest, LineEndsAndAByteOrderMarkAreNoEdit) {
  folder["a.txt"] = "\xEF\xBB\xBFone\r\n";
  auto& record = std::get<std::string>(folder[".record"]);
  for (std::size_t at = record.find('\n'); at != std::string::npos;
       at = record.find('\n', at + 2)) {
    record.insert(at, "\r");
  }
  EXPECT_EQ(plan(small_export("two\n")), (Names{"a.txt", ".record"}));
}

TEST_F(UpdatePlanTest, WhatTheEditorRewritesIsReplacedOnlyWhenOursChanges) {
  folder["a.meta"] = "imported\n";
  EXPECT_EQ(plan(small_export("one\n")), Names{});
  EXPECT_EQ(plan(small_export("one\n", "nearest\n")), (Names{"a.meta", ".record"}));
}

TEST_F(UpdatePlanTest, FilesThatNoExportMadeAreRefused) {
  folder = {{"a.txt", "mine\n"}, {"a.meta", "theirs\n"}};
  EXPECT_EQ(plan(small_export("one\n")), (Names{"refused", "a.txt, a.meta"}));
}

TEST(ExportStem, IsASafeFileName) {
  EXPECT_EQ(export_stem("C:\\art\\Big Zombie.FX.TOML"), "Big-Zombie");
  EXPECT_EQ(export_stem("art/僵尸.fx.toml"), "僵尸");
  EXPECT_EQ(export_stem("art/...toml"), "--");
  EXPECT_EQ(export_stem(""), "material");
}

TEST(ExportImage, NoiseIsGreyAndPicturesArePremultiplied) {
  using Bytes = std::vector<std::uint8_t>;
  EXPECT_EQ(export_image({1, 1, 1, {77}}).pixels, (Bytes{77, 77, 77, 255}));
  EXPECT_EQ(export_image({1, 1, 4, {255, 100, 0, 51}}).pixels, (Bytes{51, 20, 0, 51}));
}

}  // namespace
}  // namespace actorfx::detail
