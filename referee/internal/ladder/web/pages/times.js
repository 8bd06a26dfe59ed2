// Shows the pages' times in the reader's own time zone.

/**
 * @param {ParentNode} root
 * @returns {void}
 */
export function localiseTimes(root) {
  for (const time of root.querySelectorAll("time")) {
    const moment = new Date(time.dateTime);
    // A deadline must leave no doubt, so it has its weekday and its zone.
    const isDeadline = time.closest("#deadline") !== null;
    time.textContent = moment.toLocaleString("en-GB", {
      weekday: isDeadline ? "long" : undefined,
      day: "numeric",
      month: "short",
      year: isDeadline || moment.getFullYear() !== new Date().getFullYear() ? "numeric" : undefined,
      hour: "2-digit",
      minute: "2-digit",
      timeZoneName: isDeadline ? "short" : undefined,
    });
  }
}
