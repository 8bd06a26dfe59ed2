// Tells the reader when the server does not answer.

const answerLimitMS = 10000;
const firstServerError = 500;

/**
 * @param {string} address
 * @returns {Promise<{response: Response, text: string} | null>} null if the server, or its database, is away.
 */
export async function ask(address) {
  try {
    const response = await fetch(address, { signal: AbortSignal.timeout(answerLimitMS) });
    if (response.status >= firstServerError) return null;
    return { response, text: await response.text() };
  } catch {
    return null;
  }
}

/**
 * @param {string} message is shown at the top of the window. An empty one takes the last away.
 * @returns {void}
 */
export function warn(message) {
  const banner = document.getElementById("offline");
  if (!banner || banner.textContent === message) return;
  banner.textContent = message;
  banner.hidden = message === "";
}
