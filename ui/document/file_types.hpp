// The endings by which a desktop knows our files. What they hold is JSON, so .json serves as well.
#pragma once

#include <QStringList>

namespace descent {

inline const QString studyEnding = ".descent";
inline const QString lessonEnding = ".descent-lesson";
inline const QString plainEnding = ".json";

inline bool hasOwnEnding(const QString& path) {
    return path.endsWith(studyEnding, Qt::CaseInsensitive) || path.endsWith(lessonEnding, Qt::CaseInsensitive);
}

/// For a dialog that saves; the first is the default.
inline QStringList saveFilters(const QString& kind, const QString& ending) {
    return {kind + " (*" + ending + ")", "JSON (*" + plainEnding + ")"};
}

}  // namespace descent
