#pragma once

#include <vector>

#include "ui/document/document.hpp"

namespace throng::gui {

/// The layouts that a window holds side by side. One at a time is the document.
class Variants : public QObject {
    Q_OBJECT

public:
    explicit Variants(Document& document);

    [[nodiscard]] int count() const { return static_cast<int>(entries_.size()); }
    [[nodiscard]] int current() const { return current_; }
    [[nodiscard]] const Scenario& scenario(int index) const;
    [[nodiscard]] bool isModified(int index) const;

    /// Adds an unsaved copy of the current one, with a name of its own, and goes to it.
    void duplicate();

    /// Each keeps its undo steps, its selection and its shown level.
    void choose(int index);

    /// With any changes that it has. The last one stays.
    void closeCurrent();

signals:
    void changed();

private:
    void show(int index);

    Document& document_;
    std::vector<Document::Parked> entries_;  ///< the current one's is empty
    int current_ = 0;
};

}  // namespace throng::gui
