#pragma once

#include "ui/jobs/results.hpp"

namespace throng::gui {

/// The person, door, room or cell of a finished run that the user has pointed out, and its curves, which it
/// works out in the background.
class Probe : public QObject {
    Q_OBJECT

public:
    /// A person, or a door, or a room, a cell or both.
    struct Subject {
        std::optional<std::uint32_t> person;
        std::optional<std::size_t> door;  ///< an index into Measures::doors
        std::optional<std::size_t> room;
        std::optional<Eigen::Index> cell;
        std::shared_ptr<const Fields> fields;  ///< that `cell` is of
        double window = 0;                     ///< in seconds, of the person's speed or the cell's density

        bool operator==(const Subject&) const = default;
    };

    struct Curves {
        std::optional<detail::TimeSeries> speed;
        std::optional<detail::TimeSeries> queue;
        std::optional<detail::TimeSeries> passes;
        std::optional<detail::TimeSeries> inside;
        std::optional<detail::TimeSeries> density;
    };

    Probe(const Document& document, const Results& results);

    /// After a click that has chosen a person or selected a part, if there was one. Nothing lets go of the
    /// cell.
    void pointAt(const std::optional<Point>& place);

    [[nodiscard]] const Subject& subject() const { return subject_; }
    [[nodiscard]] bool hasSubject() const { return subject_ != Subject(); }
    [[nodiscard]] std::optional<render::Figure::Cell> cell() const;

    /// Of the subject, as far as they are known.
    [[nodiscard]] const Curves& curves() const { return curves_; }
    [[nodiscard]] bool isBusy() const { return busy_; }

    /// Gives up the curves, until the next click.
    void cancel();

    /// Why curves are missing; else empty.
    [[nodiscard]] const QString& problem() const { return problem_; }

signals:
    void changed();

private:
    [[nodiscard]] Subject subjectNow() const;
    void follow();
    void start();
    void stop(const QString& problem);

    const Document& document_;
    const Results& results_;
    std::optional<Point> place_;
    TemporaryFile file_;  ///< of the subject's run
    Subject subject_;
    Curves curves_;
    bool busy_ = false;
    QString problem_;
    Worker worker_;
};

}  // namespace throng::gui
