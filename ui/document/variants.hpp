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

    /// The undo steps of the one that it leaves are dropped.
    void choose(int index);

    /// With any changes that it has. The last one stays.
    void closeCurrent();

signals:
    void changed();

private:
    struct Entry {
        Snapshot scenario;
        QString file;
        bool modified = false;
    };

    void show(int index);

    Document& document_;
    std::vector<Entry> entries_{1};  ///< the current one's is out of date
    int current_ = 0;
};

}  // namespace throng::gui
