#include "io/output.hpp"

#include <gtest/gtest.h>

#include <fstream>
#include <random>

#include "io/disk.hpp"
#include "io/frame_writer.hpp"
#include "io/palette.hpp"

namespace actorfx::detail {
namespace {

namespace fs = std::filesystem;

class Output : public testing::Test {
 protected:
  void SetUp() override {
    fs::create_directory(folder_);
    std::ofstream(folder_ / "old") << "old";
  }
  void TearDown() override { fs::remove_all(folder_); }

  [[nodiscard]] std::string content(const char* name) const { return *Disk().text(folder_ / name); }
  [[nodiscard]] auto entry_count() const {
    return std::distance(fs::recursive_directory_iterator(folder_), {});
  }

  const fs::path folder_ =
      fs::temp_directory_path() / ("actorfx-" + std::to_string(std::random_device()()));
};

TEST_F(Output, WithoutCommitNothingChanges) {
  {
    OutputSet files;
    ASSERT_TRUE(files.add(folder_ / "old", "new"));
    ASSERT_TRUE(files.add(folder_ / "a/b/c", "new"));
  }
  EXPECT_EQ(content("old"), "old");
  EXPECT_EQ(entry_count(), 1);
}

TEST_F(Output, CommitKeepsLinksAndPermissions) {
  constexpr auto private_file = fs::perms::owner_read | fs::perms::owner_write;
  fs::permissions(folder_ / "old", private_file);
  fs::create_symlink("old", folder_ / "link");
  OutputSet files;
  ASSERT_TRUE(files.add(folder_ / "link", "new"));
  ASSERT_TRUE(files.commit());
  EXPECT_EQ(content("old"), "new");
  EXPECT_TRUE(fs::is_symlink(folder_ / "link"));
  EXPECT_EQ(fs::status(folder_ / "old").permissions(), private_file);
  EXPECT_EQ(entry_count(), 2);
}

TEST(ChangedArea, BoundsAChangeInAnyChannel) {
  const Image before{5, 4, std::vector<std::uint8_t>(80)};
  for (int channel = 0; channel < 4; ++channel) {
    Image now = before;
    now.pixels[(1 * 5 + 3) * 4 + channel] = 1;
    now.pixels[(2 * 5 + 1) * 4 + channel] = 1;
    EXPECT_EQ(changed_area(before, now), (Rect{1, 1, 3, 2}));
  }
}

TEST(Palette, AFlatAreaStaysExactAmongManyColours) {
  constexpr PackedRgb flat = 0x102137;
  std::vector<PackedRgb> pixels(100, flat);
  for (PackedRgb step = 0; step < 512; ++step) {
    pixels.push_back(0x102030 + (step % 8 << 16U) + (step / 8 % 8 << 8U) + step / 64);
  }
  const Palette palette(pixels, 16);
  EXPECT_EQ(palette.colors().size(), 16U);
  EXPECT_EQ(palette.colors()[palette.entry_for(flat, 3, 5)], (std::array{0x10, 0x21, 0x37}));
}

TEST(Palette, DitheringKeepsTheMeanOfAGradient) {
  std::vector<PackedRgb> greys;
  for (PackedRgb level = 0; level < 256; ++level) {
    greys.push_back(level * 0x010101);
  }
  const Palette palette(greys, 16);
  for (int level = 16; level < 240; ++level) {
    int sum = 0;
    for (int at = 0; at < 64; ++at) {
      sum += palette.colors()[palette.entry_for(greys[level], at % 8, at / 8)][0];
    }
    // The nearest of 16 greys alone is off by up to 8.
    EXPECT_NEAR(sum / 64.0, level, 2);
  }
}

}  // namespace
}  // namespace actorfx::detail
