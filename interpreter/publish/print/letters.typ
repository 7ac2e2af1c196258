// Characters in, a page of them out: a trial of whether some font has them all.
#import "lettering.typ": lettered
#show: lettered
#sys.inputs.letters
