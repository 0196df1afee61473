import ICAL from 'ical.js';

export const ENDED_FEED = ['This Closing Countdown calendar has ended'];

export const statusesAt = (...urls) => Promise.all(urls.map(async (url) => (await fetch(url)).status));

/** The client's link that a mail carries. */
export const linkIn = (mail) => mail.text.match(/http\S+\/link\/\w+/)[0];

/** The address of the calendar that a link's page offers. */
export const calendarIn = async (url) => (await (await fetch(url)).text()).match(/http:[^"]+\.ics/)[0];

/** The titles of a feed's events. */
export async function eventsAt(url) {
  return new ICAL.Component(ICAL.parse(await (await fetch(url)).text()))
    .getAllSubcomponents('vevent')
    .map((event) => event.getFirstPropertyValue('summary'));
}
