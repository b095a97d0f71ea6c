#pragma once

#include "core/import/building/opening.hpp"
#include "core/import/building/wall_faces.hpp"
#include "core/import/entity.hpp"

namespace throng::imports {

/// A symbol, or a part of one, that may say what an opening is.
struct Mark {
    /// By the name of its block or layer.
    enum class Kind : std::uint8_t { Door, Window, Either, Unknown };

    Kind kind = Kind::Unknown;
    std::vector<Segment> strokes;  ///< without the swings
    std::vector<Arc> swings;
    std::optional<Point> point;  ///< of a door on a map
    double width = 0;            ///< likewise
    bool entrance = false;
    std::string name;
    std::vector<std::size_t> items;  ///< that it is drawn with
    bool used = false;

    [[nodiscard]] Box extent() const;
};

class Marks {
public:
    explicit Marks(std::vector<Mark> marks);

    [[nodiscard]] const std::vector<Mark>& all() const { return marks_; }

    [[nodiscard]] Sign signIn(const Opening& opening) const;

    /// Notes the marks in an opening as used, and gives it what they say of it.
    void claim(Opening& opening);
    void releaseAll();

    /// Those of the unused marks that lie on a wall that is drawn through. It claims them.
    std::vector<Opening> doorsOn(const WallFaces& walls);

    /// Where the doors may be.
    [[nodiscard]] std::vector<Point> places() const;

private:
    [[nodiscard]] bool slidesIn(const Opening& opening) const;

    /// Lines beside a swing are its frame or a fixed panel, and no door of their own.
    [[nodiscard]] bool isPanel(const Mark& mark) const;

    [[nodiscard]] std::vector<std::size_t> near(const Opening& opening) const;

    std::vector<Mark> marks_;
    detail::BoxIndex index_;
};

}  // namespace throng::imports
