// A test page of characters, to find out whether the fonts have them all.
#import "lettering.typ": lettered
#show: lettered
#sys.inputs.letters
